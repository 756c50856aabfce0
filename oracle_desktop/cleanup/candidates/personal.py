"""What the user's profile adds to cleanup: their words, and the corrections they accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Propose, Source
from oracle_desktop.text.casing import follow_case

_EVERYDAY, _UBIQUITOUS = 5e-5, 5e-4
"""Words this frequent are usually right, whatever they were once corrected to. For the second
kind even an offer would be noise, so the ranker weighs the correction against the sentence."""
_SURE, _LIKELY = 0.99, 0.6


@dataclass
class Personal:
    words: dict[str, str] = field(default_factory=dict)
    """By key, the spelling of each of the user's own words."""
    corrections: dict[str, str] = field(default_factory=dict)
    """By the keys that were heard, what the user put for them."""
    proposers: Sequence[Propose] = ()
    """These match what was heard against the user's terms."""

    def remembered(self, passage: Passage) -> Iterator[Proposal]:
        """Propose the corrections that the user accepted before."""
        for place in passage.open.nonzero()[0].tolist() if self.corrections else ():
            for last in range(place, place + 1 + passage.joinable[place]):
                meant = self.corrections.get(" ".join(passage.keys[place : last + 1]))
                frequency = passage.frequency[place : last + 1].min()
                if meant and (frequency < _UBIQUITOUS or last > place):
                    start, end = passage.starts[place], passage.ends[last]
                    yield Proposal(
                        start,
                        end,
                        [follow_case(meant, passage.text[start:end])],
                        _SURE if frequency < _EVERYDAY else _LIKELY,
                        Source.HISTORY,
                        "You made this correction before.",
                    )
