"""How likely one string of letters or sounds is to come out as another."""

from collections.abc import Iterator
from math import log

from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

from oracle_desktop.text.tokens import fold

_UNSEEN = 0.0015
"""The chance, for each letter it spans, of an edit that training never showed."""


def sound_of(words: str) -> str:
    return metaphone(fold(words).replace(" ", ""))


def edits_between(meant: str, heard: str) -> Iterator[tuple[int, tuple[str, str, str]]]:
    """Yield each edit's length, and its names: alone, with the letter before, and the one after.

    A name is what was meant, a colon, and what was heard.
    """
    meant, heard = f"^{meant}$", f"^{heard}$"
    i = j = 0
    for a, b, size in Levenshtein.editops(meant, heard).as_matching_blocks():
        if a > i or b > j:
            old, new, left, right = meant[i:a], heard[j:b], meant[i - 1], meant[a : a + 1]
            names = f"{old}:{new}", f"{left}{old}:{left}{new}", f"{old}{right}:{new}{right}"
            yield max(len(old), len(new)), names
        i, j = a + size, b + size


class EditModel:
    def __init__(self, chances: dict[str, float]) -> None:
        self.chances = chances

    def cost(self, meant: str, heard: str) -> float:
        """Return the negative log-probability of hearing `heard` for `meant`."""
        chance, cost = self.chances.get, 0.0
        for length, (alone, after, before) in edits_between(meant, heard):
            seen = chance(alone, 0.0) + chance(after, 0.0) + chance(before, 0.0)
            cost -= log(seen / 3 + _UNSEEN ** min(length, 9))
        return cost
