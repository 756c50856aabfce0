"""The part of a document that prediction looks at."""

import re

_REACH = 16_384
_STEP = 8_192
_CUT_WORD = re.compile(r"\A\S{1,200}")


def window_start(length: int, reach: int = _REACH, step: int = _STEP) -> int:
    """Return where the recent part of a text begins.

    It moves in large steps, so that work done on the recent part lasts for many keys.
    """
    return max(0, length - reach) // step * step


def after_cut(text: str) -> str:
    """Return a text whose start was cut off, less the piece of a word that this may have left."""
    return _CUT_WORD.sub("", text[:200]) + text[200:]


def recent(text: str, end: int | None = None, reach: int = _REACH, step: int = _STEP) -> str:
    """Return the recent part of `text`, or of its first `end` characters."""
    start = window_start(len(text) if end is None else end, reach, step)
    return after_cut(text[start:end]) if start else text[:end]
