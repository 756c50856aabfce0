"""`python -m benchmarks.speed TEXT`: times every feature through every interface, at two sizes.

Each job runs in a process of its own, so that its peak memory can be read.
"""

import argparse
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.table import print_table
from oracle_desktop.neural.language.description import CONTEXT_MODEL

Figures = dict[str, float]
_OURS = [sys.executable, "-m", "oracle_desktop"]


def run(command: list[str], home: Path, stdin: Path | None = None) -> tuple[str, Figures]:
    """Return a command's output, its time and its peak memory."""
    began = time.perf_counter()
    environment = os.environ | {"ORACLE_DESKTOP_HOME": str(home), "LAUNCHED": str(time.time())}
    with (
        open(stdin or os.devnull) as source,
        subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, env=environment) as process,
    ):
        assert process.stdout
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return output, {"ms": 1000 * (time.perf_counter() - began), "peak MB": usage.ru_maxrss / 1024}


def write_inputs(source: Path, folder: Path, scale: int) -> None:
    with (lzma.open if source.suffix == ".xz" else open)(source, "rt", encoding="utf-8") as file:
        for name, size in (("note", 60_000), ("document", 400_000), ("archive", 1_250_000)):
            file.seek(0)
            (folder / name).write_text(file.read(size * scale), "utf-8")
    words = (folder / "note").read_text("utf-8").split()
    (folder / "paragraph").write_text(" ".join(words)[: 10_000 * scale], "utf-8")
    lines = (" ".join(words[place : place + 8])[:-2] for place in range(1000 * scale))
    (folder / "lines").write_text("\n".join(lines), "utf-8")
    (folder / "archive").rename(folder / "archive.txt")
    (folder / "bare").write_text(re.sub(r"[^\w' ]+", "", " ".join(words)).lower(), "utf-8")
    header = "From me@example.org Mon Jan  1 00:00:00 2024\nFrom: me@example.org\n"
    header += "X-Gmail-Labels: Sent\nContent-Type: text/plain; charset=utf-8\n\n"
    messages = (folder / "document").read_text("utf-8").replace("\nFrom ", "\n>From ").split("\n\n")
    (folder / "sent.mbox").write_text("".join(f"{header}{text}\n\n" for text in messages), "utf-8")


def commands(program: list[str], folder: Path, home: Path) -> dict[str, Figures]:
    jobs: dict[str, tuple[list[str], str | None]] = {
        "suggest": (["suggest", "-"], "note"),
        "suggest --lines": (["suggest", "--lines"], "lines"),
        "clean": (["clean"], "note"),
        "clean --sentences --numbers": (["clean", "--sentences", "--numbers"], "bare"),
        "clean, to a Word file": (["clean", "--output", str(folder / "note.docx")], "note"),
        "clean, a Word file in place": (["clean", "--in-place", str(folder / "note.docx")], None),
        "check": (["check", "-"], "note"),
        "measure": (["measure", "-"], "paragraph"),
        "learn": (["learn", str(folder / "archive.txt")], None),
        "suggest, with that profile": (["suggest", "-"], "note"),
        "learn, a mailbox": (["learn", str(folder / "sent.mbox")], None),
        "forget": (["forget", "business"], None),
        "context-model status": (["context-model", "status"], None),
    }
    return {
        name: run([*program, *arguments], home, folder / stdin if stdin else None)[1]
        for name, (arguments, stdin) in jobs.items()
    }


def scripted(module: str, jobs: str, folder: Path, home: Path) -> dict[str, Figures]:
    rows: dict[str, Figures] = {}
    for job in jobs.split():
        output, whole = run([sys.executable, "-m", module, job, str(folder)], home)
        rows |= {
            name: found | {"peak MB": whole["peak MB"]}
            for name, found in json.loads(output).items()
        }
    return rows


def measure(arguments: argparse.Namespace, scale: int) -> dict[str, Figures]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as other:  # Every job would inherit this process's peak.
            other.submit(write_inputs, arguments.text, folder, scale).result()
        if arguments.context_model:
            CONTEXT_MODEL.require_installed()
            shutil.copytree(CONTEXT_MODEL.folder, folder / "window" / CONTEXT_MODEL.folder.name)
        window = "launch document paragraph markdown word_file writing finding"
        window += " editing cleaning learning"
        doors = {
            "Window": lambda: scripted(
                "benchmarks.speed.window_jobs", window, folder, folder / "window"
            ),
            "Python": lambda: scripted(
                "benchmarks.speed.python_jobs",
                "suggest clean tidy learn profile",
                folder,
                folder / "python",
            ),
            "CLI": lambda: commands(_OURS, folder, folder / "cli"),
            "Frozen": lambda: (
                commands([str(arguments.frozen)], folder, folder / "frozen")
                if arguments.frozen
                else {}
            ),
        }
        return {
            f"{door}: {name}": figures
            for door in arguments.only or doors
            for name, figures in doors[door]().items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "text", type=Path, help="a .txt or .txt.xz file of at least 12.5 MB of prose"
    )
    parser.add_argument("--frozen", type=Path, help="the frozen app's program")
    parser.add_argument("--context-model", action="store_true", help="use it in the window")
    parser.add_argument("--only", nargs="+", choices=("Window", "Python", "CLI", "Frozen"))
    arguments = parser.parse_args()
    usual, large = measure(arguments, 1), measure(arguments, 10)
    print_table(
        {
            name: {"usual ms": usual[name]["ms"], "10x ms": figures.pop("ms"), **figures}
            for name, figures in large.items()
        }
    )
