"""The part of a document that prediction looks at."""

import re

_REACH = 16_384
_STEP = 8_192
_CUT_WORD = re.compile(r"\A\S{1,200}")
_CLOSING_FENCE = re.compile(r"(?<=[^\n:]\n)```+[ \t]*\n")
"""A fence with no language named, that follows neither a blank line nor an introduction."""


def window_start(length: int, reach: int = _REACH, step: int = _STEP) -> int:
    """Return where the recent part of a text begins.

    It moves in large steps, so that work done on the recent part lasts for many keys.
    """
    return max(0, length - reach) // step * step


def after_cut(text: str) -> str:
    """Return a text whose start was cut off, less any part of a word or of fenced code left there.

    The fence that closes such code would seem to open more, and all that follows would be code.
    """
    first = text.find("```")
    if first > 0 and (closing := _CLOSING_FENCE.match(text, first)):
        return text[closing.end() :]
    return _CUT_WORD.sub("", text[:200]) + text[200:]


def recent(text: str, end: int | None = None, reach: int = _REACH, step: int = _STEP) -> str:
    """Return the recent part of `text`, or of its first `end` characters."""
    start = window_start(len(text) if end is None else end, reach, step)
    return after_cut(text[start:end]) if start else text[:end]
