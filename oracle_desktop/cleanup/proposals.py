"""What every proposer yields, and the options that choose among the proposers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from oracle_desktop.cleanup.passage import Passage


class Source(Enum):
    ERROR_MODEL = auto()
    HISTORY = auto()
    """A correction that the user accepted before."""
    OWN_TERM = auto()
    DRUG_NAME = auto()
    VARIANT = auto()
    """The British spelling of an American one, or the reverse."""
    GAP = auto()
    SPOKEN_MARK = auto()
    FILLER = auto()
    CAPITAL = auto()
    SENTENCE = auto()
    NUMBER = auto()
    LOOP = auto()
    PHANTOM_ENDING = auto()
    RETRACTION = auto()


WORD_SOURCES = frozenset(
    (
        Source.ERROR_MODEL,
        Source.HISTORY,
        Source.OWN_TERM,
        Source.DRUG_NAME,
        Source.VARIANT,
        Source.GAP,
    )
)
"""These put other words for those that were heard. The remaining sources are rules."""
REMOVALS = frozenset((Source.LOOP, Source.PHANTOM_ENDING, Source.RETRACTION))
"""These take out a whole phrase."""


@dataclass(frozen=True)
class Proposal:
    """A change that has yet to pass the policy, which alone decides whether it is applied."""

    start: int
    end: int
    alternatives: list[str]
    """Best first."""
    confidence: float
    """The chance that the first alternative is what was meant."""
    source: Source
    reason: str
    """Why it is proposed, as a short sentence for the user."""
    attested: bool = False
    """Whether the error model saw this very mistake in training."""
    homophone: bool = False
    """Whether the error model says the first alternative just as it says what was heard."""
    in_context: bool = False
    """Whether the context model had a say."""


Propose = Callable[[Passage], Iterable[Proposal]]
"""Proposes other words. It sees one passage at a time, and its places count in that passage."""
Rule = Callable[[str], Iterable[Proposal]]
"""Proposes tidying. It sees the whole text."""


class Options(NamedTuple):
    punctuation: bool = False
    capitals: bool = False
    fillers: bool = False
    sentences: bool = False
    numbers: bool = False
    dictating: bool = False
    """The text is being spoken now: only the rules run, and "scratch that" is a command."""
