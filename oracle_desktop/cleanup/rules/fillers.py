"""Removes fillers ("um") with the commas that set them off, and stutters ("the the")."""

import re
from collections.abc import Iterator

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.numerals import is_number
from oracle_desktop.cleanup.rules.wording import (
    DOUBTFUL,
    SPACES,
    SURE,
    WORD_END,
    WORD_START,
    Wording,
    after,
    any_of,
    before,
    first_word,
    last_word,
    opens_sentence,
    words_of,
)
from oracle_desktop.errors import Progress
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.tokens import WORD, word_key
from oracle_desktop.text.wordlists import word_list

_ONE = rf"(?:[Uu]m+|[Uu]h+m*|[Ee]rm*|U[MH]|ERM){WORD_END}"
_FILLERS = re.compile(rf"{WORD_START}{_ONE}(?:,?[{SPACES}]+{_ONE})*(?:,|\.\.\.|…)?")
_AN_ANSWER = re.compile(r"(?:uh (?:huh|oh|uh)|um (?:hum|hmm+))\b(?! uh)", re.IGNORECASE)
"""Yes, no or alarm, written without its hyphen."""
_BLANK_START = re.compile(rf"\.?[{SPACES}]*(?:\r?\n(?![\r\n])[{SPACES}]*)?")
"""What follows a filler that opens a line, up to the words that then open it."""

_SMALL_WORDS = any_of(word_list("rules-stutters") | word_list("rules-clause-ends"))
_STUTTER = re.compile(
    rf"{WORD_START}(?:(?P<word>{_SMALL_WORDS})"
    rf"(?:,? (?i:(?P=word)){WORD_END})+|(?i:(?P<start>[a-z]{{1,3}})- (?=(?P=start)[a-z])))"
)
_COMMA_ODDS = -1
"""The log odds that a comma needs to outlast the filler that it set off."""


class Fillers:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def propose(self, text: str, progress: Progress) -> Iterator[Proposal]:
        reached = 0
        for found in _FILLERS.finditer(text):
            progress(found.start(), len(text))
            left, right = before(text, found.start()), after(text, found.end())
            if confidence := self._confidence(left, found[0], right):
                eaten_left, alternatives, eaten_right = self._fit(left, found[0], right)
                start = max(reached, found.start() - eaten_left)
                reached = found.end() + eaten_right
                reason = "A filler." if confidence == SURE else "A filler, unless it is a term."
                yield Proposal(start, reached, alternatives, confidence, Source.FILLER, reason)

    def _confidence(self, left: str, fillers: str, right: str) -> float:
        """Spare terms: "er" is also a receptor and a kind of tablet, and "um" a micrometre."""
        previous = left.rstrip(SPACES)[-1:]
        shouted = (left + right).isupper()
        named = not shouted and (fillers.isupper() or (fillers[0].isupper() and previous.isalpha()))
        if named or previous.isdigit() or _AN_ANSWER.match(fillers + right):
            return 0
        if previous.isalpha() and is_number(last_word(left)) and fillers.rstrip(",") == "um":
            return DOUBTFUL
        if "er" not in words_of(fillers):
            return SURE
        set_off = not previous.isalpha() and not fillers[-1].isalpha()
        neighbours = filter(None, (last_word(left), first_word(right)))
        return SURE if set_off and all(map(self._wording.is_everyday, neighbours)) else DOUBTFUL

    def _fit(self, left: str, fillers: str, right: str) -> tuple[int, list[str], int]:
        """Return how much goes before the fillers, what may be written, and how much goes after."""
        kept, rest = left.rstrip(SPACES), right.lstrip(SPACES)
        if opens_sentence(left) or kept[-1] in "(“":
            opens_line = not kept.rpartition("\n")[2]
            blank = _BLANK_START.match(right) if opens_line else None
            rest = right[blank.end() :] if blank else right.removeprefix(".").lstrip(SPACES)
            word = WORD.match(rest) if fillers[0].isupper() else None
            new = capitalise(word[0]) if word and word[0].islower() else ""
            ends_line = not opens_line and rest[:1] in "\r\n"
            return ends_line * (len(left) - len(kept)), [new], len(right) - len(rest) + len(new)
        bare = kept.removesuffix(",")
        if not rest or rest[0] in ".?!;:)”":
            return len(left) - len(bare), [""], 0
        if bare == kept and not (fillers.endswith(",") and kept[-1].isalnum()):
            return len(left) - len(kept), [""], 0
        choices = [",", ""] if self._needs_comma(bare, rest, paused=bare != kept) else ["", ","]
        return len(left) - len(bare), choices, 0

    def _needs_comma(self, left: str, right: str, *, paused: bool) -> bool:
        """Say whether the sentence has a comma between `left` and `right` without its filler."""
        numbers = is_number(last_word(left)) and is_number(first_word(right))
        if numbers or (paused and last_word(left) == "no"):  # "No, um, pain" is not "no pain".
            return True
        return self._wording.log_odds(left, ",", "", right) > _COMMA_ODDS


def stutters(text: str) -> Iterator[Proposal]:
    """Keep one of a small word that is said again, and drop a word's false start ("ve- very")."""
    for found in _STUTTER.finditer(text):
        word, left = found["word"] or "", before(text, found.start())
        key, in_clause = word_key(word), left.rstrip(SPACES)[-1:].isalnum()
        lettered = key in ("a", "i") and in_clause and last_word(left) in word_list("rules-labels")
        if lettered or (key == "a" and "A" in found[0][not in_clause :]):  # "an A a year ago"
            continue
        may_be_meant = key in word_list("rules-clause-ends") and in_clause
        confidence = DOUBTFUL if may_be_meant and ("," in found[0] or key == "it") else SURE
        yield Proposal(*found.span(), [word], confidence, Source.FILLER, "A stutter.")
