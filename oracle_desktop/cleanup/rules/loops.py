"""Finds where a recogniser got stuck and wrote one phrase over and over.

When three words come again, the distance back to their last use is the length of a phrase that may
be repeating. The stretch over which the text equals itself at that distance is then measured.
"""

from collections.abc import Iterator

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.numerals import is_number
from oracle_desktop.cleanup.rules.wording import DOUBTFUL
from oracle_desktop.neural.punctuation import TAGGED_WORD

_LONGEST_PHRASE = 60
_FEWEST_TIMES = {1: 6, 2: 4, 3: 4}
"""By a phrase's length in words. People repeat short ones themselves: "no, no, no"."""
_FEWEST_TIMES_IF_LONGER = 3


def loops(text: str) -> Iterator[Proposal]:
    # findall would keep the interpreter, and so the keys, waiting for the whole of a long text.
    words = [word[0].lower() for word in TAGGED_WORD.finditer(text)]
    spans: list[tuple[int, int]] = []
    for first, length, times in _repeats(words):
        if all(map(is_number, words[first : first + length])):  # A table, or a number's digits.
            continue
        spans = spans or [word.span() for word in TAGGED_WORD.finditer(text)]
        start, end = spans[first + length - 1][1], spans[first + length * times - 1][1]
        reason = f"The same words come {times:,} times in a row, as when a recogniser loops."
        yield Proposal(start, end, [""], DOUBTFUL, Source.LOOP, reason)


def _repeats(words: list[str]) -> Iterator[tuple[int, int, int]]:
    """Yield the first word, the phrase's length and the number of times, for each loop."""
    last_seen: dict[tuple[str, str, str], int] = {}
    reached = 0
    for place, three in enumerate(zip(words, words[1:], words[2:], strict=False)):
        first, last_seen[three] = last_seen.get(three, -1), place
        length = place - first
        if first < reached or length > _LONGEST_PHRASE:
            continue
        end = place
        while end < len(words) and words[end] == words[end - length]:
            end += 1
        while first > reached and words[first - 1] == words[first - 1 + length]:
            first -= 1
        times = (end - first) // length
        if times >= _FEWEST_TIMES.get(length, _FEWEST_TIMES_IF_LONGER):
            yield first, length, times
            reached = first + length * times
        if len(last_seen) > _LONGEST_PHRASE**2:  # Only recent words matter, and memory stays flat.
            last_seen = {
                key: seen for key, seen in last_seen.items() if place - seen < _LONGEST_PHRASE
            }
