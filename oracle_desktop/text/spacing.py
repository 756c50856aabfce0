"""Where an inserted word goes, and the spaces around it."""

import re
from typing import NamedTuple

from oracle_desktop.text.tokens import typed_word, word_tail

CLOSING = frozenset(".,;:!?)]}…”’%")
"""Characters that take the place of an automatic space."""
_JOINING = frozenset("\n'-/@")
_PAIRED = frozenset('"*_`~')
"""Marks that both open and close: straight quotes, and Markdown's emphasis and code."""

_ENDS_A_PHRASE = re.compile(r"""(?:[\w.,;:!?)\]}…”%]|[^\s(\[]["'’]|[^\s(\[*`~][*`~]+)(?<!\W_)\Z""")


class Insertion(NamedTuple):
    removed_before: str
    removed_after: str
    text: str
    spaced: bool
    """Whether `text` ends in an automatic space."""

    def after(self, before: str) -> str:
        """Return the text before the caret once this is made."""
        return before.removesuffix(self.removed_before) + self.text


def needs_space(before: str) -> bool:
    """Say whether a new word must be parted from the text `before` it."""
    return before[-1:] != " " and bool(_ENDS_A_PHRASE.search(" " + before[-4:]))


def insertion(
    before: str,
    after: str,
    words: str,
    *,
    replaces: str = "",
    auto_space: bool = True,
    seam: int | None = None,
) -> Insertion:
    """Put `words` at a caret between `before` and `after`, in place of the word typed there.

    `replaces` is the end of `before` that goes, where that is not just one word. `seam` is the
    place in `after` of a word that the typing ran into, which stays.
    """
    typed = replaces or typed_word(before)
    tail = word_tail(typed_word(typed), after[:seam])
    following = after[len(tail) : len(tail) + 1]
    apart = not typed or typed[0] in CLOSING  # The ";" of ";sig" took an automatic space away.
    text = " " * (apart and needs_space(before.removesuffix(typed))) + words
    a_word_follows = after[len(tail) :].lstrip("'’")[:1].isalnum()
    closes = not a_word_follows and (following in CLOSING or is_open(before + "x", following))
    if words[-1:].isspace() or closes:
        return Insertion(typed, tail, text, False)
    if a_word_follows:
        return Insertion(typed, tail, text + " ", False)
    if not auto_space:
        return Insertion(typed, tail, text, False)
    if following == " ":
        return Insertion(typed, tail + " ", text + " ", False)
    return Insertion(typed, tail, text + " ", True)


def is_open(line: str, mark: str) -> bool:
    """Say whether `mark` would close a quotation or emphasis that `line` has opened."""
    if mark not in _PAIRED and mark != "'":
        return False
    depth = 0
    for run in re.finditer(rf"{re.escape(mark)}+", line):
        left, right = line[run.start() - 1 : run.start()], line[run.end() : run.end() + 1]
        if depth and left.strip() and not right.isalnum():
            depth -= 1
        elif right.strip() and not left.isalnum():
            depth += 1
    return depth > 0


def gives_way(line: str, typed: str) -> bool:
    """Say whether the automatic space that ends `line` should go when `typed` follows it."""
    return typed in CLOSING or typed in _JOINING or is_open(line, typed)
