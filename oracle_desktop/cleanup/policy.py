"""The one gate: decides for every proposal whether it is applied, offered or dropped, and why.

A proposal is applied only if its source may be trusted, no guard objects, and its confidence
reaches the bar for its place.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.guards import GUARDS, Change, is_listed, is_name
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import REMOVALS, Options, Proposal, Source
from oracle_desktop.predict.spelling.lexicon import MEDICAL
from oracle_desktop.text import prose
from oracle_desktop.text.corrections import Correction
from oracle_desktop.text.tokens import NUMBER, WORD, is_word, tokenize

_ONLY_OFFERED = REMOVALS | {Source.GAP, Source.DRUG_NAME}
_BAR, _BAR_FOR_A_COMMAND = 0.75, 0.9
_BAR_IN_GARBLE, _BAR_AMONG_TERMS = 0.5, 0.85
_WORTH_OFFERING_FOR_A_NAME = 0.5
_NEXT_WORD = re.compile(rf"[ -]*({WORD.pattern})")


class Verdict(NamedTuple):
    correction: Correction
    source: Source


class Policy:
    """Judges the proposals for one text."""

    def __init__(self, text: str, options: Options, models: CleanupModels) -> None:
        self._text = text
        self._options = options
        self._models = models
        self.not_prose: Sequence[prose.Stretch] = prose.not_prose(text)

    def judge(
        self, proposal: Proposal, passage: Passage | None = None, offset: int = 0
    ) -> Verdict | None:
        """Return None for a proposal that is not even worth offering.

        A change of words comes with its `passage`, which begins at `offset` in the text.
        """
        start, end = offset + proposal.start, offset + proposal.end
        may_name_a_site = proposal.source is Source.PHANTOM_ENDING
        if prose.touches(self.not_prose, start, start + 1 if may_name_a_site else end):
            return None
        if passage is None:
            objection, bar = self._objection_to_a_rule(proposal), _BAR
        else:
            change = self._change(proposal, passage)
            if _is_a_weak_guess_at_a_name(change):
                return None
            objection = next((why for guard, why in GUARDS.items() if guard(change)), "")
            bar = _bar(change)
        if self._options.dictating and proposal.source is Source.RETRACTION:
            bar = _BAR_FOR_A_COMMAND
        elif proposal.source in _ONLY_OFFERED:
            objection, bar = "", np.inf
        correction = Correction(
            start,
            end,
            self._text[start:end],
            proposal.alternatives,
            proposal.confidence,
            applied=not objection and proposal.confidence >= bar,
            reason=f"{proposal.reason} {objection}".strip(),
        )
        return Verdict(correction, proposal.source)

    def _change(self, proposal: Proposal, passage: Passage) -> Change:
        places = range(*(bisect_left(passage.starts, at) for at in (proposal.start, proposal.end)))
        heard = [passage.keys[place] for place in places]
        meant = [key for _, _, key in tokenize(proposal.alternatives[0])]
        heard, meant = ([k for k in keys if is_word(k) or k == NUMBER] for keys in (heard, meant))
        return Change(proposal, passage, places, heard, meant or [""], self._models)

    def _objection_to_a_rule(self, proposal: Proposal) -> str:
        if proposal.source is Source.NUMBER:
            following = _NEXT_WORD.match(self._text, proposal.end)
            words = WORD.findall(
                self._text, proposal.start, following.end() if following else proposal.end
            )
            if any(is_listed(word.lower(), "dose-units") for word in words):
                return "It is part of a dose."
        return ""


def _is_a_weak_guess_at_a_name(change: Change) -> bool:
    return (
        change.proposal.source is Source.ERROR_MODEL
        and change.proposal.confidence < _WORTH_OFFERING_FOR_A_NAME
        and is_name(change.passage, change.places[0])
    )


def _bar(change: Change) -> float:
    """Return the confidence that a change needs to be made unasked."""
    if change.proposal.source is not Source.ERROR_MODEL:
        return _BAR
    passage = change.passage
    garble = passage.nearby(passage.suspect & ~passage.capital)
    written = passage.nearby(passage.capital) > 0
    clinical = passage.nearby(passage.shorthand | (passage.flags & MEDICAL > 0)) > 0
    garbled = ~written & (garble >= 1 + clinical)
    odd = np.where(clinical, _BAR_AMONG_TERMS, _BAR_IN_GARBLE)
    bars = np.where(garbled, _BAR_IN_GARBLE, np.where(passage.non_word, odd, _BAR))
    return float(bars[change.places].min())
