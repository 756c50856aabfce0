"""The one gate: decides for every proposal whether it is applied, offered or dropped, and why.

A proposal is applied only if its source may be trusted, none of the `guards` objects, and its
confidence reaches the bar. For the error model that bar depends on the text's `soundness`.
"""

import re
from math import inf
from typing import NamedTuple

from oracle_desktop.cleanup.guards import GUARDS, Change, is_listed, is_name
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import REMOVALS, Options, Proposal, Source
from oracle_desktop.cleanup.soundness import Bar, Soundness
from oracle_desktop.text import prose
from oracle_desktop.text.corrections import Correction
from oracle_desktop.text.tokens import WORD

_ONLY_OFFERED = REMOVALS | {Source.GAP, Source.DRUG_NAME, Source.VARIANT}
_BAR, _BAR_FOR_A_COMMAND = 0.75, 0.9
_WORTH_OFFERING_FOR_A_NAME = 0.5
_NEXT_WORD = re.compile(rf"[ -]*{WORD.pattern}")


class Verdict(NamedTuple):
    correction: Correction
    source: Source


class Policy:
    """Judges the proposals for one text."""

    def __init__(self, text: str, options: Options, models: CleanupModels) -> None:
        self.text = text
        self._options = options
        self._models = models
        self._soundness = Soundness(text)
        self.not_prose = prose.not_prose(text)

    def judge(
        self, proposal: Proposal, passage: Passage | None = None, offset: int = 0
    ) -> Verdict | None:
        """Return None for a proposal that is not even worth offering.

        A change of words comes with its `passage`, which begins at `offset` in the text.
        """
        start, end = offset + proposal.start, offset + proposal.end
        change = Change.of(proposal, passage, self._models) if passage else None
        may_name_a_site = proposal.source is Source.PHANTOM_ENDING
        if prose.touches(self.not_prose, start, start + 1 if may_name_a_site else end):
            return None
        if change and _is_a_wild_guess(change):
            return None
        bar = self._bar(proposal, change)
        applied = proposal.confidence >= bar.confidence
        reason = f"{proposal.reason} {bar.reason}".strip()
        original = self.text[start:end]
        correction = Correction(
            start, end, original, proposal.alternatives, proposal.confidence, applied, reason
        )
        return Verdict(correction, proposal.source)

    def _bar(self, proposal: Proposal, change: Change | None) -> Bar:
        """Return the confidence that a proposal needs. A guard sets it out of reach."""
        if proposal.source is Source.RETRACTION and self._options.dictating:
            return Bar(_BAR_FOR_A_COMMAND)
        if proposal.source in _ONLY_OFFERED:
            return Bar(inf)
        if proposal.source is Source.NUMBER and self._is_a_dose(proposal):
            return Bar(inf, "It is part of a dose.")
        if change:
            for objects, reason in GUARDS.items():
                if objects(change):
                    return Bar(inf, reason)
            if proposal.source is Source.ERROR_MODEL:
                return self._soundness.bar(change)
        return Bar(_BAR)

    def _is_a_dose(self, number: Proposal) -> bool:
        following = _NEXT_WORD.match(self.text, number.end)
        words = WORD.findall(self.text, number.start, following.end() if following else number.end)
        return any(is_listed(word.lower(), "dose-units") for word in words)


def _is_a_wild_guess(change: Change) -> bool:
    """Say whether the error model has no more than a weak guess at what looks like a name."""
    return (
        change.proposal.source is Source.ERROR_MODEL
        and change.proposal.confidence < _WORTH_OFFERING_FOR_A_NAME
        and is_name(change.passage, change.places[0])
    )
