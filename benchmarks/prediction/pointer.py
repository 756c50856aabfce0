"""Counts the clicks that write a 100-word letter exactly, by pointer alone, in the real window.

python -m benchmarks.prediction.pointer [--context-model] [--suggestions N] [FILE...]

The writer takes a word as soon as the bar has it with the right capitals, and otherwise clicks its
next letter. They leave a sentence's capital and the space after a mark to the editor, and mend
with Backspace whatever comes out wrong. Shift and changes of layer count as clicks. Each letter
starts with default settings and an empty profile. Of a FILE, the first 100 words are written.
"""

import argparse
import os
import re
from itertools import chain
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.screenshots import new_window, settle
from benchmarks.table import print_table
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage.settings import Settings
from oracle_desktop.text.tokens import WORD
from oracle_desktop.ui.pointer import keys
from oracle_desktop.ui.pointer.keys import Layer, Shift
from oracle_desktop.ui.shell.window import Window

LETTERS = {
    "To a doctor": (
        "Dear Dr. Patel,\n\nThank you for seeing me last week. I have been taking the new tablets "
        "every morning, and the pain in my shoulder is much better. However, I still find it hard "
        "to sleep, and I often feel dizzy when I stand up. Could this be a side effect? I would "
        "like to make another appointment to talk about it. My daughter can drive me on Tuesday or "
        "Thursday afternoon, so either day would be fine. Please let me know if I should have a "
        "blood test before I come, or stop the tablets.\n\nBest wishes,\nMargaret Hill"
    ),
    "To a friend": (
        "Hi Tom,\n\nIt was lovely to hear from you. We have finally moved into the new house, "
        "although most of our things are still in boxes. The garden is bigger than I expected, and "
        "the children spend all day outside with the dog. I started my job on Monday. Everyone has "
        "been kind, but there is a lot to learn! Would you like to come and stay for a weekend in "
        "June? There is a good train from the city, and I can meet you at the station. Give my "
        "love to your parents, and write again soon.\n\nLove,\nAnna"
    ),
    "To a landlord": (
        "Dear Mr. Wilson,\n\nI am writing about the heating in my flat, which stopped working on "
        "12 January. I reported the problem by phone that day, but nobody has come to repair it. "
        "As you know, I use a wheelchair and cannot easily stay anywhere else. The bedroom is now "
        "very cold, and water is leaking from the boiler onto the kitchen floor. Please send an "
        "engineer before the end of this week. If that is not possible, I will arrange the work "
        "myself and take the cost from next month's rent. Thank you very much.\n\n"
        "Yours sincerely,\nDavid Clark"
    ),
}
_NAMES = {" ": "Space", "\n": "Enter", "\b": "Backspace"}
_LAYER_KEYS = {
    Layer.LETTERS: "Letters",
    Layer.SYMBOLS: "Digits and symbols",
    Layer.ACCENTS: "Accented letters",
}
_SPACED_MARK = re.compile(r"\w\w[,.?!;:] \Z")
_SENTENCE_START = re.compile(r"(?:\A|\n|[a-z]{3}[.?!] )\Z")
_LOOKING = 0.2
"""Seconds between clicks with the context model, which works ahead meanwhile."""


class Writer:
    def __init__(self, window: Window, pause: float) -> None:
        assert window.pointer.keyboard
        self._window, self._pause, self._keys = window, pause, window.pointer.keyboard.buttons
        self.clicks = 0

    @property
    def text(self) -> str:
        return self._window.tabs.current.text()

    def _click(self, widget: QWidget) -> None:
        place = widget.mapTo(self._window, widget.rect().center())
        QTest.mouseClick(self._window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        self.clicks += 1
        settle(self._window, self._pause)

    def _press(self, name: str) -> bool:
        """Click the key with that name or face, if it is showing."""
        button = next((key for key in self._keys if name in (key.key.name, key.key.face)), None)
        if button:
            self._click(button)
        return button is not None

    def _type(self, characters: str) -> None:
        for character in characters:
            if not self._press(_NAMES.get(character, character)):
                layer, shift = next(
                    (layer, shift)
                    for layer in Layer
                    for shift in (Shift.OFF, Shift.ONCE)
                    if character in [key.face for key in chain(*keys.rows(layer, shift))]
                )
                self._press(_LAYER_KEYS[layer])
                if shift is Shift.ONCE:
                    self._press("Shift")
                self._press(character)

    def _take(self, word: str) -> bool:
        bar = self._window.completer.bar
        if offered := word in bar.words:
            self._click(bar.chips[bar.words.index(word)])
        return offered

    def _mend(self, wanted: str) -> None:
        for _ in range(4 * len(wanted)):
            if self.text in (wanted, wanted + " "):
                return
            self._type(wanted[len(self.text)] if wanted.startswith(self.text) else "\b")
        raise RuntimeError(f"Could not write {wanted[-40:]!r}: got {self.text[-40:]!r}")

    def write(self, letter: str) -> None:
        done = 0
        for match in WORD.finditer(letter):
            before, word, between = letter[: match.start()], match[0], letter[done : match.start()]
            if _SPACED_MARK.search(before) or (between == " " and self.text.endswith(" ")):
                between = between[:-1]
            self._type(between)
            lazy = word[0].lower() + word[1:] if _SENTENCE_START.search(before) else word
            for character in lazy:
                if self._take(word):
                    break
                self._type(character)
            self._mend(letter[: (done := match.end())])
        self._type(letter[done:])
        self._mend(letter)


def count(letter: str, suggestions: int, model: Path | None) -> dict[str, float]:
    with new_window(model, keyboard=True, suggestions=suggestions) as window:
        settle(window, 0.1)
        writer = Writer(window, _LOOKING if model else 0)
        writer.write(letter)
    return {
        "Words": len(letter.split()),
        "Characters": len(letter),
        "Clicks": writer.clicks,
        "Clicks per 100 characters": 100 * writer.clicks / len(letter),
    }


def _opening(path: Path) -> str:
    return "".join(re.findall(r"\s*\S+", path.read_text("utf-8"))[:100]).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the clicks for a letter.")
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--context-model", action="store_true", help="use the installed one")
    parser.add_argument("--suggestions", type=int, default=Settings.suggestions)
    options = parser.parse_args()
    model = CONTEXT_MODEL.checked_folder() if options.context_model else None
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    letters = {path.name: _opening(path) for path in options.files} or LETTERS
    print_table({name: count(text, options.suggestions, model) for name, text in letters.items()})


if __name__ == "__main__":
    main()
