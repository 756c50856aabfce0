"""Changes to a text: what cleanup returns, and what the file formats write back."""

from collections.abc import Iterable
from dataclasses import dataclass, field

ALTERNATIVES = 5
"""The most that a correction lists."""


@dataclass(frozen=True)
class Correction:
    start: int
    end: int
    original: str
    alternatives: list[str]
    """Best first."""
    confidence: float
    """The chance that the first alternative is what was meant."""
    applied: bool
    reason: str = field(default="", repr=False)
    """Why it is proposed, or why it is only offered, in words fit to show the user."""


@dataclass(frozen=True)
class Cleanup:
    text: str
    """The text with the applied corrections made, and no others."""
    corrections: list[Correction]
    """In order, and never overlapping. Their places are those in the text that was given."""


def apply(text: str, corrections: Iterable[Correction]) -> str:
    parts: list[str] = []
    reached = 0
    for correction in corrections:
        if correction.applied:
            parts += text[reached : correction.start], correction.alternatives[0]
            reached = correction.end
    return "".join(parts) + text[reached:]
