"""Where an editor's fenced code is.

Whether a line is code depends on every line above it. So the lines that look like fences are kept,
each with the state after it, as far down as anyone has asked. An edit drops those below it.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtGui import QTextBlock

from oracle_desktop.text import prose
from oracle_desktop.ui.editor.mirror import Mirror, Positions

_FENCE = re.compile(r"(?:```|~~~)[^\n]{0,200}")
_BEFORE_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_LONGEST_INDENT = 100


class _Fence(NamedTuple):
    line_start: int
    opening: str
    """The line that opened the block which goes on below this line, or nothing if none does."""


@lru_cache(maxsize=256)
def _opening_after(opening: str, line: str) -> str:
    still_code = prose.kind_at_end(f"{opening}{line}\n") is prose.Kind.CODE
    return (opening or f"{line}\n") if still_code else ""


class Fences:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._fences = [_Fence(-1, "")]
        self._scanned = 0

    def forget_from(self, block: QTextBlock) -> None:
        self._scanned = min(self._scanned, block.position())
        while self._fences[-1].line_start >= self._scanned:
            self._fences.pop()

    def _scan_to(self, end: int) -> None:
        text = self._mirror.plain_text(self._scanned, end)
        positions = Positions(text, self._scanned)
        for match in _FENCE.finditer(text):
            before = text[max(0, match.start() - _LONGEST_INDENT) : match.start()]
            indent = before.rpartition("\n")[2]
            if _BEFORE_FENCE.fullmatch(indent):
                opening = _opening_after(self._fences[-1].opening, match[0])
                self._fences.append(_Fence(positions.to_qt(match.start() - len(indent)), opening))
        self._scanned = end

    def is_code(self, block: QTextBlock) -> bool:
        """Say whether a paragraph is in a fenced block, or is one of its two fences."""
        start = block.position()
        if start >= self._scanned:
            self._scan_to(start + block.length())
        place = bisect_right(self._fences, start, key=attrgetter("line_start")) - 1
        fence = self._fences[place]
        closes = fence.line_start == start and self._fences[place - 1].opening
        return bool(fence.opening or closes)
