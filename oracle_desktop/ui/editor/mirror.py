"""A copy of an editor's text, so that nothing ever has to read the whole document from Qt.

Qt counts UTF-16 units and Python counts code points. This module alone converts between them.
"""

import re
from bisect import bisect_left, bisect_right

import numpy as np

from oracle_desktop.storage.documents import OTHER_NEWLINE

_CODEC = "utf-16-le"
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_IS_SPACE = np.strings.isspace(np.arange(0x3002, dtype=np.uint32).view("U1"))
"""By code point, to one past the last that is a space."""
_CHUNK = 1 << 16
"""Units worked on at a time, which keeps the arrays in the processor's cache."""


def units(text: str) -> int:
    """Return the length of `text` as Qt counts it."""
    return len(text) if text.isascii() else len(text.encode(_CODEC, "surrogatepass")) // 2


def code_units(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(_CODEC, "surrogatepass"), "<u2")


class Positions:
    """Converts between places in a string and in the document, where it begins at `start`."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._start = start
        wide = units(text) != len(text)
        self._wide = [match.start() for match in _ASTRAL.finditer(text)] if wide else []
        self._wide_ends = [place + count + 2 for count, place in enumerate(self._wide)]

    def to_qt(self, place: int) -> int:
        return self._start + place + bisect_left(self._wide, place)

    def from_qt(self, position: int) -> int:
        return position - self._start - bisect_right(self._wide_ends, position - self._start)


class Mirror:
    def __init__(self) -> None:
        self._data, self._copy = bytearray(), bytearray()
        self._typed = bytearray()
        """For each unit, 1 if the user typed it and it has not been learned yet."""
        self.words = 0

    def __len__(self) -> int:
        return len(self._typed)

    def text(self, start: int = 0, end: int | None = None) -> str:
        with memoryview(self._data) as view:
            return str(
                view[2 * max(start, 0) : None if end is None else 2 * end], _CODEC, "replace"
            )

    def plain_text(self, start: int = 0, end: int | None = None) -> str:
        """Return the text with "\\n" for every line end."""
        return self.text(start, end).replace(OTHER_NEWLINE, "\n")

    def snapshot(self) -> bytearray:
        """Return a copy that holds until the next call. Fresh memory is far slower to fill."""
        self._copy[:] = self._data
        return self._copy

    def _units(self, start: int, end: int) -> np.ndarray:
        """Return a view of the text. The text cannot change its length while one is held."""
        return np.frombuffer(self._data, "<u2")[max(start, 0) : end]

    def splice(self, start: int, removed: int, text: str, *, typed: bool) -> tuple[int, int, int]:
        """Put `text` for `removed` units. Return the start, removed and added of what differed."""
        new = code_units(text)
        if removed and len(new):  # Qt often reports a whole paragraph for one letter.
            head = _shared(self._units(start, start + removed), new)
            tail = _shared(self._units(start + head, start + removed)[::-1], new[head:][::-1])
            start, removed, new = start + head, removed - head - tail, new[head : len(new) - tail]
        # A unit on each side shows whether the change joins or parts two words.
        self.words -= _count_words(self._units(start - 1, start + removed + 1))
        self._data[2 * start : 2 * (start + removed)] = new.data
        self._typed[start : start + removed] = bytes([typed]) * len(new)
        self.words += _count_words(self._units(start - 1, start + len(new) + 1))
        return start, removed, len(new)

    def take_typed(self) -> list[tuple[int, int]]:
        """Return the runs that were typed since the last call, as positions in the document."""
        runs, end = [], 0
        while (start := self._typed.find(1, end)) >= 0:
            end = self._typed.find(0, start) % (len(self) + 1)  # Not found is the very end.
            self._typed[start:end] = bytes(end - start)
            runs.append((start, end))
        return runs


def _shared(one: np.ndarray, other: np.ndarray) -> int:
    """Return how many units two texts have in common at their start."""
    length = min(len(one), len(other))
    for start in range(0, length, _CHUNK):
        end = min(start + _CHUNK, length)
        different = one[start:end] != other[start:end]
        if different.any():
            return start + int(different.argmax())
    return length


def _count_words(text: np.ndarray) -> int:
    """Count as `len(str.split())` does: a word begins at each non-space after a space."""
    words, after_space = 0, True
    for start in range(0, len(text), _CHUNK):
        chunk = text[start : start + _CHUNK]
        space = chunk == ord(" ")
        rare = np.flatnonzero((chunk < ord(" ")) | (chunk > ord("~")))
        space[rare] = _IS_SPACE.take(chunk[rare], mode="clip")
        words += int(np.count_nonzero(space[:-1] > space[1:])) + (after_space and not space[0])
        after_space = bool(space[-1])
    return words
