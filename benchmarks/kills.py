"""Kills the real window at random moments, while it types and saves, and checks what is left.

The window types the numbers 1, 2, 3… at the start of a text file, a file with a hard link or a
Word file. After the kill comes the recovery of the next launch. The file must then be one that was
saved whole, no older than the last save that ended, and nothing may lie beside it. The loss is the
time from the first number that neither file nor draft has, to the kill.
"""

import argparse
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.reading import read_content
from oracle_desktop.storage import saving
from oracle_desktop.storage.drafts import Drafts

REST = "The rest of the file, which no kill may harm.\n" * 2000
KINDS = ("plain.txt", "linked.txt", "word.docx")
NEVER = 10**9
_SAVE_EVERY = (1, 1, 5, 40, NEVER, NEVER)
_KEY_PAUSE = 10
"""Milliseconds between numbers."""
_LONGEST_LIFE = 3.5
"""Seconds from the first number to the kill."""
_ALLOWED_LOSS = 2.0


class Outcome(NamedTuple):
    harmed: bool
    litter: int
    seconds_lost: float
    while_saving: bool


def type_until_killed(path: str, save_every: int) -> None:
    """Run the app. Print a line for each number once it is typed, and around each save."""
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest

    from oracle_desktop.ui.application import Application
    from oracle_desktop.ui.shell.window import Window

    application, window, numbers = Application(), Window(), itertools.count(1)
    window.begin([Path(path)])
    document = window.tabs.current

    def step() -> None:
        QTest.keyClicks(document, f"{(number := next(numbers))} ")
        print("typed", number, time.time(), flush=True)
        if number % save_every == 0:
            print("saving", number, 0, flush=True)
            document.save()
            print("saved", number, 0, flush=True)
        QTimer.singleShot(_KEY_PAUSE, step)

    QTimer.singleShot(0, step)
    application.exec()


def _new_file(folder: Path, kind: str) -> Path:
    from oracle_desktop.formats.word.file import WordFile

    path = folder / kind
    is_word = path.suffix == ".docx"
    path.write_bytes(WordFile.blank().with_text(REST).data if is_word else REST.encode())
    if kind == "linked.txt":
        os.link(path, folder / "its other name")
    return path


def _numbers_in(text: str) -> int:
    """Return how many numbers stand, in order, before the rest of the file; -1 if it is harmed."""
    numbers = text.removesuffix(REST).split()
    sound = text.endswith(REST) and numbers == [str(n + 1) for n in range(len(numbers))]
    return len(numbers) if sound else -1


def kill_once(folder: Path, kind: str, save_every: int, life: float) -> Outcome:
    path = _new_file(folder, kind)
    before = set(folder.iterdir())
    command = [sys.executable, "-m", "benchmarks.kills", "--typist", str(path), str(save_every)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        lines = [process.stdout.readline()]
        time.sleep(life)
        process.kill()
        killed = time.time()
        lines += process.stdout.readlines()
    events = [line.split() for line in lines if line.endswith("\n")]
    typed = [float(moment) for event, _, moment in events if event == "typed"]
    saved = max((int(number) for event, number, _ in events if event == "saved"), default=0)

    saving.finish_interrupted_saves()
    drafts = Drafts()
    recovered = drafts.recover()
    for draft in recovered:
        drafts.removal(draft.name)()
    drafts.close()
    try:
        in_file = _numbers_in(read_content(path.read_bytes(), kind).text)
    except OracleError:
        in_file = -1
    kept = max([in_file, *(_numbers_in(draft.text) for draft in recovered)])
    return Outcome(
        harmed=in_file < saved,
        litter=len(set(folder.iterdir()) - before),
        seconds_lost=killed - typed[kept] if kept < len(typed) else 0,
        while_saving=events[-1][0] == "saving",
    )


def _round(models: Path | None, seed: int) -> Outcome:
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        home, folder = Path(scratch, "home"), Path(scratch, "files")
        folder.mkdir()
        for model in models.glob("*-model") if models else ():
            shutil.copytree(model, home / model.name, copy_function=os.link)
        os.environ["ORACLE_DESKTOP_HOME"] = str(home)
        life = chance.uniform(0, _LONGEST_LIFE)
        return kill_once(folder, chance.choice(KINDS), chance.choice(_SAVE_EVERY), life)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=2)
    parser.add_argument("--models", type=Path, help="a home whose installed models are used")
    parser.add_argument("--typist", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if arguments.typist:
        type_until_killed(arguments.typist[0], int(arguments.typist[1]))
        return 1
    with ProcessPoolExecutor(arguments.at_once) as pool:
        outcomes = list(pool.map(partial(_round, arguments.models), range(arguments.kills)))
    harmed, litter, _, while_saving = map(sum, zip(*outcomes, strict=True))
    worst = max(outcome.seconds_lost for outcome in outcomes)
    print("| Kills | During a save | Files harmed | Stray files | Most typing lost |")
    print("|--:|--:|--:|--:|--:|")
    print(f"| {len(outcomes)} | {while_saving} | {harmed} | {litter} | {worst:.1f} s |")
    return int(bool(harmed or litter or worst > _ALLOWED_LOSS))


if __name__ == "__main__":
    sys.exit(main())
