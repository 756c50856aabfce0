"""Finds the other country's spellings, for a user who has chosen British or American."""

from collections.abc import Iterator

from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.text.variants import AUTO, respell

_LIKELY = 0.7


def other_spellings(passage: Passage, setting: str) -> Iterator[Proposal]:
    """Propose the chosen spelling of each word. One with a capital may be "Pearl Harbor"."""
    for place in passage.open.nonzero()[0].tolist() if setting != AUTO else ():
        word = passage.written(place)
        plain = word.islower() or (word.istitle() and passage.starts_sentence(place))
        if plain and (respelled := respell(word, setting)) != word:
            span = passage.starts[place], passage.ends[place]
            reason = f"Your spelling is set to {setting.title()}."
            yield Proposal(*span, [respelled], _LIKELY, Source.VARIANT, reason)
