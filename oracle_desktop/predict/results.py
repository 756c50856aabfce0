"""What prediction returns."""

from typing import NamedTuple


class Suggestion(NamedTuple):
    text: str
    """The whole word, cased for insertion, or a snippet's phrase."""
    probability: float
    confident: bool = False
    """Whether it is likely enough to show as ghost text."""
    snippet: bool = False
    replaces: str = ""
    """The end of the text that it stands for, where that is not simply the last word."""

    def __repr__(self) -> str:
        shown = [item for item in self._asdict().items() if item != ("replaces", "")]
        return f"Suggestion({', '.join(f'{name}={value!r}' for name, value in shown)})"


class Explanation(NamedTuple):
    text: str
    probability: float
    history: str
    """The longest run of tokens before the caret that the table has seen this word follow."""
    backed_off: int
    """How many tokens shorter that is than the longest history that the table could hold."""
    shares: dict[str, float]
    """Each model's share of the probability."""

    @property
    def sources(self) -> str:
        shares = sorted(self.shares.items(), key=lambda item: -item[1])
        return ", ".join(f"{model} {share:.0%}" for model, share in shares if share >= 0.005)
