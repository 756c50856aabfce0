"""Checks an installed or frozen program from outside the checkout: `smoke.py PROGRAM [PART...]`.

The parts are `models`, which installs and uses the downloaded models where the hub can be reached,
and `window`, which types into the real window and needs an X display and xdotool.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path


def run(*command: str, stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=900)
    return done.stdout + done.stderr


def expect(wanted: str, output: str) -> None:
    if wanted not in output:
        sys.exit(f"Expected {wanted!r} in: {output}")


def until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def commands(program: str) -> None:
    expect("much", run(program, "suggest", "Thank you very mu"))
    expect("the cat", run(program, "clean", stdin="WEBVTT\n\n00:01.000 --> 00:02.000\nteh cat"))
    expect("the cat", run(program, "clean", stdin="1\n0:00:01,000 --> 0:00:02,000\nteh cat"))
    bare = "thank you for the letter we will send twenty five copies on monday is that soon enough"
    expect("25 copies on Monday", run(program, "clean", "--sentences", "--numbers", stdin=bare))
    expect("gibberish", run(program, "check", "asdkjh"))
    Path("a.eml").write_text("Content-Type: text/html\n\n<p>Take Zolbrexa. Stop Zolbrexa.</p>")
    Path("b.docx").write_text("not really")
    expect("not a Word file", run(program, "learn", "a.eml", "b.docx"))
    expect("Zolbrexa", run(program, "suggest", "Zolb"))
    expect("savings", run(program, "measure", "-", stdin="Thank you very much."))


def install(program: str, model: str) -> bool:
    output = run(program, model, "install")
    if "Check the network" in output or "HF_HUB_OFFLINE" in output:
        print(f"Skipped {model}: the hub cannot be reached.")
        return False
    expect("is installed", output)
    return True


def models(program: str) -> None:
    if install(program, "context-model"):
        expect("context", run(program, "suggest", "a matter of life and ", "--explain"))
    if shutil.which("espeak-ng") and install(program, "speech-model"):
        run("espeak-ng", "-s", "140", "-w", "said.wav", "Thank you very much for your letter.")
        expect("very much", run(program, "transcribe", "said.wav"))


def window(program: str) -> None:
    letter = Path("letter.docx")
    with subprocess.Popen([program, letter]) as process:
        try:
            search = "xdotool", "search", "--onlyvisible", "--name", letter.name
            until("the window", lambda: run(*search).strip().isdigit())
            run("xdotool", "windowfocus", "--sync", run(*search).strip())
            run("xdotool", "sleep", "3", "type", "--delay", "80", "Thank you very mu")
            run("xdotool", "sleep", "2", "key", "--delay", "300", "Tab", "period", "ctrl+s")
            until("the file", letter.exists)
            expect("Thank you very much.", run(program, "clean", "--plain", letter.name))
            run("xdotool", "key", "ctrl+q")
            if process.wait(60):
                sys.exit("The window did not quit cleanly.")
            if (log := Path("home", "errors.log")).exists():
                sys.exit(log.read_text())
        finally:
            process.kill()


def main() -> None:
    program = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["ORACLE_DESKTOP_HOME"] = os.path.join(folder, "home")
        for name in ("PYTHONPATH", "QT_QPA_PLATFORM"):
            os.environ.pop(name, None)
        commands(program)
        for part in sys.argv[2:]:
            {"models": models, "window": window}[part](program)
    print(f"{program} works.")


if __name__ == "__main__":
    main()
