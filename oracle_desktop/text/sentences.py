"""Cuts text into sentences, as a listener would hear them."""

import re
from collections.abc import Iterator

from oracle_desktop.text.tokens import PARAGRAPH, SENTENCE_ENDS, tokenize

_CLOSERS = re.compile(r"""[.?!)\]"'”’*_]*""")
_GOES_ON = re.compile(r"[ \t]*\n?[ \t]*[a-z]")
"""After a line end in hard-wrapped text, or after "Why?" in the middle of a sentence."""
_WORDS = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_HAS_LETTERS = re.compile(r"[^\W_]")
_ITEM_NUMBER = re.compile(r"\s*\d{1,3}\.")


def _ends(text: str) -> Iterator[int]:
    last = 0
    for start, end, key in tokenize(text):
        if key not in SENTENCE_ENDS or start < last or _ITEM_NUMBER.fullmatch(text, last, end):
            continue
        if key == PARAGRAPH:
            cut = start
        elif closers := _CLOSERS.match(text, end):
            cut = closers.end()
        if key == "." or not _GOES_ON.match(text, cut):
            yield (last := cut)
    yield len(text)


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each sentence that has a letter or a digit in it."""
    start = 0
    for end in _ends(text):
        if _HAS_LETTERS.search(text, start, end) and (words := _WORDS.search(text, start, end)):
            yield words.span()
        start = end
