"""`python -m benchmarks.prediction.window TEXTS`: what a typist gets from the real window's bar.

The typist of `benchmarks.prediction` presses a key at a steady pace, reads the bar just before the
next, and takes from it. The same words are then typed through the API.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.prediction.savings import bar, read_documents
from benchmarks.table import print_table
from oracle_desktop import Oracle
from oracle_desktop.measure import Predict, type_documents
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage.settings import save_settings
from oracle_desktop.text.editing.automatic import Aid
from oracle_desktop.text.tokens import WORD, typed_word, word_key
from oracle_desktop.ui.app import tune_interpreter
from oracle_desktop.ui.shell.window import Window

_WORDS_A_DOCUMENT = 150
_LOADING = 5000
"""Milliseconds for the models to load before the first key."""


class Typist:
    """Asked for the words on offer after a text, it first types its way to that text."""

    def __init__(self, window: Window, pace: int) -> None:
        self._completer, self._editor, self._pace = window.completer, window.tabs.current, pace
        self._asked = ""
        self._shown = QEventLoop()
        self._completer.shown.connect(self._shown.quit)
        self.seconds: list[float] = []
        """From each key until its suggestions were painted."""

    def __call__(self, text: str) -> list[str]:
        editor, start = self._editor, len(self._asked) - len(typed_word(self._asked))
        word = WORD.match(text, start) if text.startswith(self._asked) else None
        offered = [word_key(found.text) for found in self._completer.suggestions]
        if word and word.end() < len(text) and word_key(word[0]) in offered:
            place = offered.index(word_key(word[0]))
            self._press(Qt.Key.Key_1 + place, Qt.KeyboardModifier.AltModifier, "")
            if text[word.end()] != " " and editor.text() == text[: word.end()] + " ":
                self._type(text[word.end()])  # Most marks take the automatic space's place.
        while (written := editor.text()) != text:
            if text.startswith(written):
                self._type(text[len(written)])
            else:  # A new document, or a word that was taken in another case.
                editor.load(text[:-1])
                editor.move_to(len(editor.mirror))
                pause(self._pace)
        self._asked = text
        return [found.text for found in self._completer.suggestions]

    def _type(self, character: str) -> None:
        key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
        shifted = Qt.KeyboardModifier.ShiftModifier  # So that a line end goes on with no list.
        self._press(
            key, shifted if character == "\n" else Qt.KeyboardModifier.NoModifier, character
        )

    def _press(self, key: int, modifier: Qt.KeyboardModifier, text: str) -> None:
        began = time.perf_counter()
        QApplication.sendEvent(self._editor, QKeyEvent(QEvent.Type.KeyPress, key, modifier, text))
        if not self._completer.is_current:
            self._shown.exec()
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.seconds.append(time.perf_counter() - began)
        pause(max(0, self._pace - round(1000 * self.seconds[-1])))


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def sample(documents: list[str], words: int) -> list[str]:
    """Take the beginnings of evenly spread documents, until they have that many words."""
    chosen: list[str] = []
    for document in documents[:: max(1, len(documents) * _WORDS_A_DOCUMENT // (3 * words))]:
        ends = [word.end() for word in WORD.finditer(document)][: min(words, _WORDS_A_DOCUMENT)]
        if ends:
            chosen.append(document[: ends[-1]].replace("\t", " "))
            words -= len(ends)
    return chosen


def measure(documents: list[str], predict: Predict) -> dict[str, float]:
    report = type_documents(documents, predict).report()
    shares = {f"{name} %": 100 * report[name] for name in ("savings", "top_1", "top_3")}
    return {"words": report["words"], **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a .txt file, or a folder of them")
    parser.add_argument("--context-model", action="store_true")
    parser.add_argument("--words", type=int, default=600, help="default: %(default)s")
    parser.add_argument("--pace", type=int, default=200, help="ms a key (default: %(default)s)")
    arguments = parser.parse_args()
    documents = sample(read_documents(arguments.path), arguments.words)
    if arguments.context_model:
        CONTEXT_MODEL.require_installed()
    installed = CONTEXT_MODEL.folder
    with tempfile.TemporaryDirectory() as home:
        os.environ["ORACLE_DESKTOP_HOME"] = home
        if arguments.context_model:
            CONTEXT_MODEL.folder.symlink_to(installed)
        save_settings(context_offered=True, **{aid.value: False for aid in Aid})
        application, window = QApplication([]), Window()
        window.begin([])
        tune_interpreter()
        pause(_LOADING)
        typist = Typist(window, arguments.pace)
        rows = {"Window": measure(documents, typist)}
        for share in (50, 99):
            milliseconds = 1000 * float(np.percentile(typist.seconds, share))
            rows["Window"][f"key to paint p{share} ms"] = milliseconds
        window.shut_down()
        application.quit()
        with Oracle(context_model=arguments.context_model) as oracle:
            rows["API"] = measure(documents, bar(oracle))
    print_table(rows)


if __name__ == "__main__":
    main()
