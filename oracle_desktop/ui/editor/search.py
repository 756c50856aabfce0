"""Finds text in an editor a stride at a time, so that no key waits for a long search."""

import re
import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Slot

from oracle_desktop.text.casing import capitalise
from oracle_desktop.ui.editor.buffer import Buffer
from oracle_desktop.ui.editor.marks import Span
from oracle_desktop.ui.editor.mirror import Positions, units

_STRIDE = 20_000
_SLICE = 0.003
"""Seconds of work between two turns of the event loop."""
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


class Search:
    def __init__(self, editor: Buffer, wanted: str, *, match_case: bool, whole_words: bool) -> None:
        self._editor = editor
        self.length = units(wanted)
        """Of every match."""
        # Either apostrophe finds the other, and a space finds a no-break one.
        pattern = re.sub("['’]", "['’]", re.escape(wanted)).replace("\\ ", "[ \xa0]")
        if whole_words:
            pattern = rf"(?<!\w){pattern}(?!\w)"
        self._pattern = re.compile(
            pattern if wanted else "(?!)", 0 if match_case else re.IGNORECASE
        )

    def starts(self, start: int, end: int) -> list[int]:
        """Return where the matches begin, between two positions."""
        first = max(0, start - 2)  # A character on each side shows whether a word is whole.
        text = self._editor.text(first, end + self.length + 2)
        positions = Positions(text, first)
        found = self._pattern.finditer(text, positions.from_qt(start))
        return [place for match in found if (place := positions.to_qt(match.start())) < end]

    def spans(self, start: int, end: int) -> list[Span]:
        return [(place, place + self.length) for place in self.starts(start, end)]

    def all_starts(self) -> Iterator[list[int]]:
        """Yield the matches of each stride of the document. No two overlap."""
        free = 0
        for start, end in _strides(0, len(self._editor.mirror)):
            yield (found := self.starts(max(start, free), end))
            free = found[-1] + self.length if found else free

    def nearest(self, caret: int, *, backwards: bool) -> Iterator[int | None]:
        """Yield each stride's match that is nearest to `caret`, or None, going round the end."""
        strides = _strides(caret, len(self._editor.mirror)) + _strides(0, caret)
        for stride in reversed(strides) if backwards else strides:
            found = self.starts(*stride)
            yield found[-1 if backwards else 0] if found else None


def _strides(start: int, end: int) -> list[Span]:
    return [(first, min(first + _STRIDE, end)) for first in range(start, end, _STRIDE)]


def in_case_of(found: str, replacement: str) -> str:
    """Return `replacement` in lower case, Capitalised, In Title Case or in CAPITALS, as `found` is.

    A word with capitals of its own, such as "iPhone" or "I", keeps them.
    """
    words = _WORD.findall(found)
    if not words:
        return replacement
    if found.isupper() and len("".join(words)) > 1:
        return replacement.upper()

    def lower(match: re.Match[str]) -> str:
        plain = match[0][1:] == match[0][1:].lower() and not re.match(r"I\b", match[0])
        return match[0].lower() if plain else match[0]

    lowered = _WORD.sub(lower, replacement) if found[1:] == found[1:].lower() else replacement
    if not words[0][0].isupper():
        return lowered
    title = len(words) > 1 and all(word[0].isupper() for word in words)
    return _WORD.sub(lambda match: capitalise(match[0]), lowered, count=0 if title else 1)


class Slices(QObject):
    """Runs a generator on the GUI thread: at once if it is short, and else between events."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._run)

    @property
    def idle(self) -> bool:
        return not self._timer.isActive()

    def start(self, steps: Iterator[None]) -> None:
        """Run `steps` in place of any that are unfinished."""
        self.cancel()
        self._steps = steps
        self._run()

    @Slot()
    def cancel(self) -> None:
        self._timer.stop()

    @Slot()
    def _run(self) -> None:
        deadline = time.thread_time() + _SLICE
        for _ in self._steps:
            if time.thread_time() > deadline:
                self._timer.start()
                return
