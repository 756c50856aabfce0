"""What the user's profile adds to cleanup: their words, and the corrections they accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Propose, Source
from oracle_desktop.text.casing import follow_case
from oracle_desktop.text.prose import Stretch
from oracle_desktop.text.terms import PhraseFinder
from oracle_desktop.text.tokens import WORD, fold

_EVERYDAY, _UBIQUITOUS = 5e-5, 5e-4
"""Words this frequent are usually right, whatever they were once corrected to. For the second
kind even an offer would be noise, so the ranker weighs the correction against the sentence."""
_SURE, _LIKELY = 0.99, 0.6


@dataclass
class Personal:
    words: dict[str, str] = field(default_factory=dict)
    """By key, the spelling of each of the user's own words and phrases."""
    corrections: dict[str, str] = field(default_factory=dict)
    """By the keys that were heard, what the user put for them."""
    proposers: Sequence[Propose] = ()
    """These match what was heard against the user's terms."""

    @cached_property
    def unaccented(self) -> set[str]:
        """The user's accented words in plain letters: "soren" is no misspelling of another word."""
        return {fold(key) for key in self.words if not key.isascii()}

    @cached_property
    def _own_phrases(self) -> PhraseFinder:
        return PhraseFinder(key for key in self.words if not WORD.fullmatch(key))

    @cached_property
    def _heard_before(self) -> PhraseFinder:
        return PhraseFinder(self.corrections)

    def passage(self, text: str, not_prose: Sequence[Stretch], models: CleanupModels) -> Passage:
        """Return `text` as a passage in which the user's own terms are taken to be right."""
        skipped = [(start, end) for start, end, _ in (*not_prose, *self._own_phrases.find(text))]
        return Passage(text, models.store, models.lexicon, self.words, skipped)

    def remembered(self, passage: Passage) -> Iterator[Proposal]:
        """Propose the corrections that the user accepted before."""
        for start, end, heard in self._heard_before.find(passage.text):
            places = passage.places(start, end)
            if not places or passage.settled[places].any() or passage.shorthand[places].all():
                continue
            frequency = passage.frequency[places].min()
            if frequency < _UBIQUITOUS or len(places) > 1:
                yield Proposal(
                    start,
                    end,
                    [follow_case(self.corrections[heard], passage.text[start:end])],
                    _SURE if frequency < _EVERYDAY else _LIKELY,
                    Source.HISTORY,
                    "You made this correction before.",
                )
