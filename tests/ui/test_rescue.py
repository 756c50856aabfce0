"""A real process that breaks, or that the system ends, keeps the last words and says why."""

import signal
import subprocess
import sys
import textwrap

import pytest

from oracle_desktop.storage import log

PROGRAM = """
import os, sys, threading
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from oracle_desktop.ui import app
from oracle_desktop.ui.common.widgets import confirm
from oracle_desktop.ui.shell.window import Window

def fault():
    raise KeyError("Zolbrexa")

def die_once_told(wanted):
    told = "\\n".join(notice.label.text() for notice in window.notices.showing())
    if wanted in told:
        print(told, flush=True)
        os._exit(0)  # Only what is already on disk is kept.
    QTimer.singleShot(5, lambda: die_once_told(wanted))

def act():
    global window
    [window] = [top for top in QApplication.topLevelWidgets() if isinstance(top, Window)]
    window.tabs.current.write("my last words")
{act}

begin = Window.begin
Window.begin = lambda self, paths: (begin(self, paths), QTimer.singleShot(0, act))
sys.exit(app.run([]))
"""


def run(act):
    program = PROGRAM.format(act=textwrap.indent(act, "    "))
    return subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=120
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize(
    ("name", "meanwhile"),
    [
        ("SIGTERM", ""),
        ("SIGHUP", ""),
        ("SIGINT", ""),
        ("SIGTERM", "confirm(window, 'Well?', 'Yes')"),
    ],
)
def test_a_signal_right_after_typing_loses_nothing(launch, name, meanwhile):
    number = int(getattr(signal, name))
    handled = f"import signal; assert callable(signal.getsignal({number}))"
    if signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip(f"{name} is ignored here, and so in the editor too")
    done = run(f"{handled}\nos.kill(os.getpid(), {number})\n{meanwhile}")
    assert done.returncode == 128 + number, done.stderr
    assert launch().text == "my last words"


@pytest.mark.parametrize(
    "breaks",
    [
        "QTimer.singleShot(0, fault)",
        "(thread := threading.Thread(target=fault)).start(); thread.join()",
    ],
    ids=["in the window", "in a thread"],
)
@pytest.mark.logs
def test_an_unexpected_error_is_told_once_and_the_drafts_are_written(launch, breaks):
    done = run(f"for _ in range(3): {breaks}\ndie_once_told('unexpected')")
    assert "Your text is safe" in done.stdout and "KeyError" in done.stdout
    entries = log.log_path().read_text()
    assert entries.count("in fault") == 1
    assert "Zolbrexa" not in entries + done.stdout + done.stderr
    assert launch().text == "my last words"


def test_a_file_that_the_desktop_hands_over_is_opened(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("Dear Ann")
    send = f"QApplication.sendEvent(QApplication.instance(), QFileOpenEvent({str(path)!r}))"
    assert "Dear Ann" in run(f"{send}\nprint(window.tabs.current.text())\ndie_once_told('')").stdout
