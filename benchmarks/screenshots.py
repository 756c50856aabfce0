"""Pictures of every part of the window, to look over after a change.

python -m benchmarks.screenshots FOLDER [--scale 2] [--themes light dark] [--only SCENE ...]
python -m benchmarks.screenshots --docs --scale 2 --font Inter,10      renews the pictures in docs/
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCursor, QFont
from PySide6.QtWidgets import QApplication, QWidget

from oracle_desktop.storage.settings import save_settings
from oracle_desktop.ui.dialogs.settings import SettingsDialog
from oracle_desktop.ui.shell.window import Window

DOCS = Path(__file__).parent.parent / "docs"
LETTER = (
    "Dear Dr. Patel,\n\nThank you very much for seeing my mother last week. She is feeling much "
    "better, and we would like to make an appointment for Thursday.\n\nPlease let me know if you h"
)
TRANSCRIPT = (
    "The patient came in with a soar throte and a mild fever. She has been taking the medecine "
    "with watter twice a day.\n\nI think their is no need for an antibiotic, but we will see her "
    "again in a weak if it does not improove."
)


def wait_for(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get there.")
        QApplication.processEvents()
        time.sleep(0.001)


def settle(window: Window, seconds: float = 0) -> None:
    """Wait for the suggestions and the jobs, and at least `seconds` for whatever is on a timer."""
    end = time.monotonic() + seconds
    wait_for(lambda: time.monotonic() >= end and window.completer.is_current and window.jobs.idle)


@contextmanager
def new_window(model: Path | None = None, /, **settings: object) -> Iterator[Window]:
    """Open a window of 800 by 600 on a home that is empty but for the folder `model`."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["ORACLE_DESKTOP_HOME"] = home
        if model:
            Path(home, model.name).symlink_to(model)
        save_settings(**{"context_offered": True, **settings})
        window = Window()
        try:
            window.resize(800, 600)
            window.begin([])
            window.activateWindow()
            wait_for(window.isActiveWindow)
            yield window
        finally:
            if dialog := QApplication.activeModalWidget():
                dialog.close()
            window.shut_down()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _run(window: Window, text: str, *commands: str) -> QWidget:
    window.tabs.current.write(text)
    for name in commands:
        settle(window)
        window.menus.actions[name].trigger()
    return QApplication.activeModalWidget() or window


def _dwelling(window: Window) -> QWidget:
    _run(window, LETTER, "keyboard", "dwell")
    settle(window, 0.2)
    chip, dwell = window.completer.bar.chips[0], window.pointer.dwell
    QCursor.setPos(chip.mapToGlobal(chip.rect().center()))
    wait_for(lambda: dwell.countdown and dwell.countdown.done > 0.6)
    dwell.timer.stop()
    return window


def _listening(window: Window) -> QWidget:
    """Show the level meter as it is during a dictation, which needs a model and a microphone."""
    window.toolbar.meter.show()
    window.dictation.level.emit(0.1)
    return _run(window, LETTER)


def _my_words(window: Window) -> QWidget:
    terms = ["NovaCart", "Okonkwo", "COVID-19", "St Bartholomew’s"]
    window.engine.change_profile(lambda oracle: oracle.profile.add_words(terms))
    return _run(window, "", "keyboard", "my_words")


def _settings(window: Window, page: int) -> QWidget:
    dialog = _run(window, "", "settings")
    assert isinstance(dialog, SettingsDialog)
    dialog.sidebar.setCurrentRow(page)
    return dialog


SCENES: dict[str, Callable[[Window], QWidget]] = {
    "first-run": lambda window: window,
    "typing": lambda window: _run(window, LETTER),
    "keyboard": _dwelling,
    "review": lambda window: _run(window, TRANSCRIPT, "clean_up"),
    "review-keyboard": lambda window: _run(window, TRANSCRIPT, "keyboard", "clean_up"),
    "listening": _listening,
    "find": lambda window: _run(window, LETTER, "replace"),
    "scores": lambda window: _run(window, LETTER, "scores"),
    "my-words-empty": lambda window: _run(window, "", "my_words"),
    "my-words": _my_words,
    "nothing-to-review": lambda window: _run(window, "All is well.", "clean_up"),
    "check-word": lambda window: _run(window, "Okonkwo", "keyboard", "check_word"),
    "shortcuts": lambda window: _run(window, "", "shortcuts"),
    "about": lambda window: _run(window, "", "about"),
    "settings": lambda window: _settings(window, 0),
    "settings-page": lambda window: _settings(window, 2),
}
IN_DOCS = {
    # The scene of each picture, and the height of its window.
    "screenshot.png": ("typing", 350),
    "keyboard.png": ("keyboard", 600),
    "review.png": ("review", 560),
    "settings.png": ("settings-page", 600),
}


def take(scene: str, theme: str, path: Path, height: int = 600) -> None:
    QCursor.setPos(0, 0)
    with new_window(theme=theme, context_offered=scene != "first-run") as window:
        window.resize(window.width(), height)
        shown = SCENES[scene](window)
        settle(window)
        settle(window, 0.9)  # For layouts, underlines and the tab's name.
        shown.grab().save(str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description="Take pictures of the window.")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("folder", type=Path, nargs="?")
    where.add_argument("--docs", action="store_true")
    parser.add_argument("--scale", default="1")
    parser.add_argument("--font", help='in place of the desktop\'s, such as "Inter,10"')
    parser.add_argument("--themes", nargs="+", default=["light", "dark"])
    parser.add_argument("--only", nargs="+", choices=SCENES, default=SCENES)
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["QT_SCALE_FACTOR"] = options.scale
    QApplication([])
    QApplication.setCursorFlashTime(0)  # The caret is in every picture.
    if options.font:
        font = QFont()
        font.fromString(options.font)
        QApplication.setFont(font)
    if options.docs:
        for name, (scene, height) in IN_DOCS.items():
            take(scene, "light", DOCS / name, height)
        return
    options.folder.mkdir(parents=True, exist_ok=True)
    for theme in options.themes:
        for scene in options.only:
            take(scene, theme, options.folder / f"{scene}-{theme}.png")


if __name__ == "__main__":
    main()
