import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

from oracle_desktop.storage.documents import Encoding

# The real app, with a timer that types numbered words and saves after every hundredth.
TYPIST = """
import itertools, sys, time
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from oracle_desktop.cli import main

application, numbers, every = QApplication([]), itertools.count(1), int(sys.argv[2])

def step():
    if (editor := application.focusWidget()) and hasattr(editor, "save") and editor.origin.path:
        timer.stop()
        QTest.keyClicks(editor, f"{(number := next(numbers))} ")
        print(number, time.time(), flush=True)
        if number % every == 0:
            editor.save()
        timer.start()

timer = QTimer(interval=5, timeout=step)
timer.start()
main([sys.argv[1]])
"""


def drafts(home):
    return list(home.glob("drafts/*/*.draft"))


def test_a_draft_comes_back_and_goes_once_saved(launch, home, tmp_path):
    path = tmp_path / "note.txt"
    path.write_bytes(old := "\ufeffa\r\nb".encode("utf-16-le"))
    first = launch(path)
    first.type("😀 ")
    first.press("Ctrl+N")
    first.type("Never saved")
    first.wait(lambda: len(drafts(home)) == 2)
    first.window.shut_down()
    assert path.read_bytes() == old

    second = launch()
    assert "Unsaved text is back in 2 tabs" in second.notices
    assert [document.text() for document in second.window.tabs.documents()] == [
        "😀 a\nb",
        "Never saved",
    ]
    second.answering("Don’t Save", "Ctrl+W")
    second.press("Ctrl+S")
    assert path.read_bytes() == "\ufeff😀 a\r\nb".encode("utf-16-le") and drafts(home) == []


def test_two_copies_leave_each_others_drafts_alone(launch, home):
    first = launch()
    first.type("mine")
    first.wait(lambda: drafts(home))
    second = launch()
    assert second.text == ""
    second.press("Ctrl+Q", settle=False)
    assert len(drafts(home)) == 1


def test_a_version_1_draft_opens_and_an_unreadable_one_is_kept(launch, home):
    folder = home / "drafts" / "earlier"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "v1.draft", folder)
    (folder / "odd.draft").write_text("{oops")
    user = launch()
    assert (user.text, user.editor.origin.encoding) == ("Dear Zoë,\nhello", Encoding("cp1252"))
    assert "odd.draft" in user.notices and (folder / "odd.draft").exists()


def test_a_kill_at_any_moment_loses_at_most_the_last_moments(launch, tmp_path):
    chance, tail = random.Random(0), "The rest of the file.\n" * 5000
    for round_, every in enumerate([1, 1, 3, 100, 10**6]):
        path = tmp_path / f"{round_}.txt"
        path.write_text(tail)
        with subprocess.Popen(
            [sys.executable, "-c", TYPIST, path, str(every)], stdout=subprocess.PIPE, text=True
        ) as process:
            lines = [process.stdout.readline()]
            time.sleep(chance.random() + 2.5 * (every > 3))
            process.kill()
            lines += process.stdout.readlines()
        typed = [line.split() for line in lines if line.endswith("\n")]
        owed = sum(float(moment) < float(typed[-1][1]) - 2 for _, moment in typed)

        user = launch(path)
        for text, least in [
            (path.read_text(), (len(typed) - 1) // every * every),
            (user.text, owed),
        ]:
            numbers = text.removesuffix(tail).split()
            assert text.endswith(tail) and len(numbers) >= least
            assert numbers == [str(number + 1) for number in range(len(numbers))]
        user.press("Ctrl+S", "Ctrl+W")
        user.window.shut_down()
