"""Finds the closing lines of videos, which some recognisers write when they hear silence."""

import re
from collections.abc import Iterator

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.wording import (
    DOUBTFUL,
    SPACES,
    WORD_END,
    WORD_START,
    after,
    any_of,
    before,
    opens_sentence,
)
from oracle_desktop.text.wordlists import list_lines

_PHRASE = any_of(list_lines("rules-phantom-endings"), gap=",? ") + WORD_END
_ENDING = re.compile(rf"{WORD_START}{_PHRASE}(?:[.!,]*\s+(?:(?i:and) )?{_PHRASE})*(?P<stop>[.!]*)")
_HINT = re.compile("watching|subscribe|video|subtitle|transcri")
"""One of these is in every phrase, and they are far quicker to look for."""
_REASON = "Recognisers write this over silence, so it may never have been said."


def phantom_endings(text: str) -> Iterator[Proposal]:
    """Propose each that is a sentence of its own, or that ends a text with no marks."""
    for found in _ENDING.finditer(text) if _HINT.search(text.lower()) else ():
        left, right = before(text, found.start()), after(text, found.end())
        ends_line = not right.partition("\n")[0].strip()
        is_sentence = opens_sentence(left) and (found["stop"] or ends_line)
        trails = not right.strip() and (found[0][0].isupper() or not found["stop"])
        if is_sentence or trails:
            start, end = found.span()
            if ends_line:
                start -= len(left) - len(left.rstrip(SPACES if right.strip() else None))
            else:
                end += len(right) - len(right.lstrip(SPACES))
            yield Proposal(start, end, [""], DOUBTFUL, Source.PHANTOM_ENDING, _REASON)
