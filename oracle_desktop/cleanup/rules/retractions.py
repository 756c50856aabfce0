"""Finds things that were said and taken back.

A self-repair has three parts: the reparandum ("to Anna"), an editing phrase ("no wait") and the
repair ("to Tom"). A command such as "scratch that" needs no repair, and takes back the whole
sentence before it. A phrase that no mark sets off counts only where the n-gram model does not
expect it.
"""

import re
from collections.abc import Iterator

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.reparanda import SIGNS, Reparanda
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
    opens_sentence,
    trailing_spaces,
)
from oracle_desktop.neural.punctuation import TAGGED_WORD
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.tokens import SENTENCE_ENDS, WORD, tokenize
from oracle_desktop.text.wordlists import list_lines

_GAP = r"[,.]? "
_PAUSE = rf"(?P<pause>[,.!:…]+| ?[—–])?[{SPACES}]*"
_SCRATCH = (
    rf"(?:(?i:no|oh|actually|sorry|wait){_GAP}){{0,3}}{any_of(list_lines('rules-scratches'))}"
)
_LEADING_SCRATCH = re.compile(rf"\s*{_SCRATCH}(?:[,.!]+\s*|\s*\Z)")
_PHRASE = re.compile(
    rf"{WORD_START}(?:(?P<scratch>{_SCRATCH})"
    rf"|(?P<strong>{any_of(list_lines('rules-retractions'), _GAP)})"
    rf"|{any_of(list_lines('rules-weak-retractions'))}){WORD_END}{_PAUSE}"
)
_MARKS = ",.!?;…—–"
_LONGEST_SENTENCE = 600
"""In characters."""
_GUESSED_LENGTHS = (8, 4, 16)
"""Text with no marks has no sentences to take back, so these many words are offered."""
_EXPECTED = 0.5
"""The lift at which the words before a phrase lead up to it, as "there was" does to "no wait"."""

SCRATCHED = "You asked to take this back."
"""The reason that is given for a command such as "scratch that"."""

Match = re.Match[str]


def leading_retraction(text: str) -> int:
    """Return the length of a command such as "Scratch that." that opens `text`, or 0."""
    found = _LEADING_SCRATCH.match(text)
    return found.end() if found else 0


class Retractions:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._reparanda = Reparanda(wording)

    def propose(self, text: str) -> Iterator[Proposal]:
        reached = 0
        for phrase in _PHRASE.finditer(text):
            if proposal := (self._scratch if phrase["scratch"] else self._repair)(phrase, reached):
                yield proposal
                reached = proposal.end

    def _repair(self, phrase: Match, reached: int) -> Proposal | None:
        paused = _follows_a_pause(phrase)
        if phrase[0].lower().rstrip(_MARKS + SPACES) == "no" and not (paused and phrase["pause"]):
            return None
        starts = self._starts(phrase, reached)
        if not starts or (not paused and self._is_expected(phrase, first_word(phrase[0]))):
            return None
        reason = f"“{' '.join(TAGGED_WORD.findall(phrase[0]))}” takes back the words before it."
        return self._removal(phrase, starts, DOUBTFUL, reason)

    def _scratch(self, phrase: Match, reached: int) -> Proposal | None:
        text, right = phrase.string, after(phrase.string, phrase.end())
        paused = _follows_a_pause(phrase)
        closed = bool(phrase["pause"]) or not right.partition("\n")[0].strip()
        if not paused and self._is_expected(phrase, "take"):  # As a verb is, after "try not to".
            return None
        if right.startswith("?"):
            return None
        confidence = SURE if closed else DOUBTFUL
        runs_on = phrase["pause"] in (None, ",")
        if runs_on and (starts := self._starts(phrase, reached)):
            return self._removal(phrase, starts, confidence, SCRATCHED)
        punctuated = ", " in before(text, phrase.start()) + right  # A command would be closed too.
        if not closed and (punctuated or not self._may_open_a_sentence(first_word(right))):
            return None  # "Scratch that itch", "strike that off".
        floor = max(reached, phrase.start() - _LONGEST_SENTENCE)
        said = text[floor : phrase.start()].rstrip(_MARKS + SPACES + "\r\n")
        ends = [end for _, end, key in tokenize(said) if key in SENTENCE_ENDS]
        words = list(TAGGED_WORD.finditer(text, floor + max(ends, default=0), phrase.start()))
        if not words:
            return self._removal(phrase, [phrase.start()], confidence, SCRATCHED)
        if paused or phrase["pause"] or len(words) <= _GUESSED_LENGTHS[0]:
            return self._removal(phrase, [words[0].start()], confidence, SCRATCHED)
        starts = [words[max(0, len(words) - length)].start() for length in _GUESSED_LENGTHS]
        return self._removal(phrase, starts, DOUBTFUL, SCRATCHED)

    def _starts(self, phrase: Match, reached: int) -> list[int]:
        strong = bool(phrase["strong"] or phrase["scratch"])
        return self._reparanda.starts(phrase, reached, strong=strong)

    def _is_expected(self, phrase: Match, word: str) -> bool:
        return self._wording.lift(before(phrase.string, phrase.start()), word) >= _EXPECTED

    def _may_open_a_sentence(self, word: str) -> bool:
        opening, *inside = (self._wording.lift(left, word) for left in ("", "of the", "take that"))
        return opening > max(inside)

    def _removal(self, phrase: Match, starts: list[int], confidence: float, why: str) -> Proposal:
        """Propose to remove all from one of `starts` to the repair, whose case is made to fit."""
        text, end, first_of_repair = phrase.string, phrase.end(), ""
        starts = [start - len(_attached(before(text, start))) for start in starts]
        if word := WORD.match(text, end):
            if opens_sentence(before(text, starts[0])):
                recased = capitalise(word[0]) if text[starts[0]].isupper() else word[0]
            else:
                recased = self._wording.inside_a_sentence(word[0])
            if recased != word[0]:
                end, first_of_repair = word.end(), recased
        elif not after(text, end).partition("\n")[0].strip():
            starts = [start - trailing_spaces(before(text, start)) for start in starts]
        kept = dict.fromkeys(text[min(starts) : start] + first_of_repair for start in starts)
        return Proposal(min(starts), end, list(kept), confidence, Source.RETRACTION, why)


def _attached(left: str) -> str:
    """Return the signs that end `left` and belong to the next word, as "$" does."""
    return left[len(left.rstrip(SIGNS)) :]


def _follows_a_pause(phrase: Match) -> bool:
    return before(phrase.string, phrase.start()).rstrip(SPACES)[-1:] in _MARKS + "\n"
