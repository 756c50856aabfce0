"""The jobs that `benchmarks.speed` times in the real window."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from oracle_desktop.storage.settings import Settings, save_settings
from oracle_desktop.ui.app import tune_interpreter
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.files import printing
from oracle_desktop.ui.shell.window import Window
from oracle_desktop.ui.workers.jobs import Lane

_TYPED = (
    "Thank you for your letter of last week. I have spoken to the team about the delay, and we "
    "think that the new schedule should work well for everyone. Please let me know if you have any "
    "questions before the meeting on Thursday, or if the adress has changed. We would be glad to "
    "see you and your family at the opening, which starts at seven and ends whenever we tire. "
)
_BETWEEN_KEYS = 60
_MARKUP = "## A **heading**\n\n- An item\n- [A link](https://example.org)\n\n```\ncode\n```\n\n"
_MARKUP_EVERY = 5
"""Paragraphs."""


class Bench:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.rows: dict[str, dict[str, float]] = {}
        save_settings(open_files=[], context_offered=True)
        self._window = Window()
        self._window.begin([])
        tune_interpreter()
        self._loop = QEventLoop()
        self._window.completer.shown.connect(self._loop.quit)
        self._until(lambda: self._window.completer.is_current)
        self._launched = time.time() - float(os.environ["LAUNCHED"])

    def _pause(self, milliseconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._pause(2)

    def _time(
        self, name: str, action: Callable[[], object], done: Callable[[], object] | None = None
    ) -> None:
        """Time an action to its end, and the longest that the window went without an event."""
        beats = [time.perf_counter()]
        heart = QTimer(interval=2)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        action()
        self._until(done or (lambda: self._window.jobs.idle and self._window.completer.is_current))
        beats.append(time.perf_counter())
        self.rows[name] = {
            "ms": 1000 * (beats[-1] - beats[0]),
            "longest hold ms": 1000 * np.diff(beats).max(),
        }

    def _open(self, name: str, kind: str = "") -> None:
        copy = Path(shutil.copy(self._folder / name, self._folder / f"copy of {name}"))
        self._time(f"open a {kind or name}", lambda: self._window.tabs.open_all([copy]))
        editor = self._window.tabs.current
        editor.move_to(editor.whole_words(len(editor.mirror) // 2, 0)[0])
        self._pause(2500)

    def _type(
        self, name: str, text: str = _TYPED, going: Callable[[], object] = lambda: True
    ) -> None:
        seconds = []
        for letter in text:
            key = Qt.Key.Key_Return if letter == "\n" else Qt.Key.Key_unknown
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
            began = time.perf_counter()
            QApplication.sendEvent(self._window.tabs.current, event)
            self._loop.exec()
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
            seconds.append(time.perf_counter() - began)
            self._pause(_BETWEEN_KEYS)
            if not going():
                break
        for share in (50, 99):
            self.rows[f"key to paint, p{share}, {name}"] = {
                "ms": 1000 * float(np.percentile(seconds, share))
            }

    def launch(self) -> None:
        self.rows["launch to first suggestion"] = {"ms": 1000 * self._launched}
        self._type("", _TYPED[:30])
        self.rows = dict(list(self.rows.items())[:1])

    def document(self) -> None:
        self._window.scores.show()
        self._open("document")
        self._type("document")
        self._time("save", self._window.tabs.current.save)

    def paragraph(self) -> None:
        self._window.scores.show()
        self._open("paragraph")
        self._type("paragraph")

    def markdown(self) -> None:
        """The same text with a heading, emphasis, a list and fenced code every few paragraphs."""
        lines = (self._folder / "document").read_text("utf-8").splitlines()
        for place in range(0, len(lines), _MARKUP_EVERY):
            lines[place] = _MARKUP + lines[place].replace(" the ", " *the* ")
        (self._folder / "document.md").write_text("\n".join(lines), "utf-8")
        self._open("document.md", "Markdown file")
        self._type("Markdown")
        self._type("in a list", "\n1. " + _TYPED[:150].replace(" the ", "\n"))
        editor = self._window.tabs.current
        self._time("go to the end of Markdown", lambda: editor.move_to(len(editor.mirror)))

    def writing(self) -> None:
        self._open("document")
        window, editor = self._window, self._window.tabs.current
        self._time("insert a snippet", partial(editor.write_snippet, "Dear {name}, {date}, {name}"))
        self._type("in a repeated field", _TYPED[:100])
        editor.fields.end()
        window.preferences.set(keyboard=True)
        self._type("with the on-screen keyboard", _TYPED[:100])
        window.preferences.set(keyboard=False)
        self._time("change line spacing", partial(window.preferences.set, line_spacing=180))
        window.preferences.set(line_spacing=Settings.line_spacing)
        with patch("oracle_desktop.ui.voice.read_voices.ENGINES", ("mock",)):  # Qt's silent one.
            self._time("begin reading aloud", window.reader.toggle)
            self._type("while reading aloud", _TYPED[:100])
            window.reader.stop()

    def word_file(self) -> None:
        import docx

        made = docx.Document()
        for line in (self._folder / "note").read_text("utf-8").splitlines():
            made.add_paragraph(line)
        made.save(str(self._folder / "note.docx"))
        self._open("note.docx", "Word file")
        self._type("Word file", _TYPED[:100])
        self._time("save a Word file", self._window.tabs.current.save)

    def finding(self) -> None:
        self._open("document")
        find = self._window.find_bar
        find.begin(replacing=False)
        for name, wanted in (("find, no match", "no such words"), ("find and count", "the")):
            self._time(name, partial(find.wanted.setText, wanted), lambda: find.idle)
        self._window.tabs.current.move_to(self._window.tabs.current.selection()[0])
        self._type("with matches marked", _TYPED[:150])

    def editing(self) -> None:
        self._open("document")
        window, editor, find = self._window, self._window.tabs.current, self._window.find_bar
        find.wanted.setText("the ")
        self._time("replace all", find.replace_all)
        self._time("undo that", editor.undo)
        self._time("copy all", window.copy_all)
        self._time("zoom", lambda: window.zoom(1))
        window.zoom(-1)
        pasted = window.tabs.new()
        self._time("paste", pasted.paste)
        self._time(
            "underline", lambda: pasted.write(" asdkjh  "), lambda: pasted.marks[Kind.GARBLED]
        )
        QApplication.clipboard().clear()

    def cleaning(self) -> None:
        self._open("note")
        window, text = self._window, self._window.tabs.current.text()
        self._time("clean", window.clean_up)
        self._time("accept all confident", window.review.queue.accept_confident)
        pdf = partial(printing.write_pdf, self._folder / "note.pdf", text, "")
        self._time("PDF", lambda: window.jobs.start(Lane.LONG, pdf))
        window.tabs.current.move_to(0)
        window.clean_up()
        self._type("during cleanup", _TYPED[:150], lambda: not window.jobs.idle)

    def learning(self) -> None:
        self._time(
            "learn", lambda: self._window.learning.learn_files([str(self._folder / "archive.txt")])
        )
        self._type("with that profile")

    def close(self) -> None:
        for document in self._window.tabs.documents():
            document.discard_changes()
        self._window.shut_down()


if __name__ == "__main__":
    application = QApplication([])
    bench = Bench(Path(sys.argv[2]))
    getattr(bench, sys.argv[1])()
    bench.close()
    print(json.dumps(bench.rows))
