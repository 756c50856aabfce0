"""Where an inserted word goes, and the spaces around it."""

import re
from typing import NamedTuple

from oracle_desktop.text.tokens import typed_word, word_tail

CLOSING = frozenset(".,;:!?)]}…”’%")
"""Characters that take the place of an automatic space."""

_ENDS_A_PHRASE = re.compile(r"""(?:[\w.,;:!?)\]}…”%]|[^\s(\[]["'’])\Z""")


class Insertion(NamedTuple):
    removed_before: str
    removed_after: str
    text: str
    spaced: bool
    """Whether `text` ends in an automatic space."""


def needs_space(before: str) -> bool:
    """Say whether a new word must be parted from the text `before` it."""
    return bool(_ENDS_A_PHRASE.search(before[-2:]))


def insertion(before: str, after: str, words: str, *, auto_space: bool = True) -> Insertion:
    """Put `words` at a caret between `before` and `after`, in place of the whole word there."""
    typed = typed_word(before)
    tail = word_tail(typed, after)
    following = after[len(tail) : len(tail) + 1]
    text = " " * (not typed and needs_space(before)) + words
    if following.isalnum():  # The caret was just before another word, which stays.
        return Insertion(typed, tail, text + " ", False)
    if not auto_space or following in CLOSING or following == '"' or words[-1:].isspace():
        return Insertion(typed, tail, text, False)
    if following == " ":
        return Insertion(typed, tail + " ", text + " ", False)
    return Insertion(typed, tail, text + " ", True)


def gives_way(line: str, typed: str) -> bool:
    """Say whether the automatic space that ends `line` should go when `typed` follows it."""
    if typed == '"':
        return line.count('"') % 2 == 1
    return typed in CLOSING or typed in ("\n", "'", "-", "/", "@")
