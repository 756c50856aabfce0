"""How likely one string of letters or phonemes is to come out as another."""

from functools import lru_cache
from math import log

from rapidfuzz.distance import Levenshtein

_UNSEEN = 0.0015
"""The chance, for each letter it spans, of an edit that training never showed."""
_SWAPPED = 0.004
LONGEST_EDIT = 4

Edit = tuple[str, str, str, str]
"""What was meant, what was heard, and the letters before and after."""


def ways_between(meant: str, heard: str) -> list[list[Edit]]:
    """Return the separate edits, and also one edit for them all where they are close together."""
    meant, heard = f"^{meant}$", f"^{heard}$"
    spans, i, j = [], 0, 0
    for a, b, size in Levenshtein.editops(meant, heard).as_matching_blocks():
        if a > i or b > j:
            spans.append((i, a, j, b))
        i, j = a + size, b + size
    ways = [spans]
    if len(spans) > 1 and spans[-1][1] - spans[0][0] <= LONGEST_EDIT:
        ways.append([(spans[0][0], spans[-1][1], spans[0][2], spans[-1][3])])
    return [
        [(meant[i:a], heard[j:b], meant[i - 1], meant[a : a + 1]) for i, a, j, b in way]
        for way in ways
    ]


def names_of(edit: Edit) -> tuple[str, str, str]:
    """Name an edit alone, with the letter before, and with the one after."""
    old, new, left, right = edit
    return f"{old}:{new}", f"{left}{old}:{left}{new}", f"{old}{right}:{new}{right}"


class EditModel:
    def __init__(self, chances: dict[str, float]) -> None:
        self.chances = chances
        self._edit_cost = lru_cache(maxsize=1 << 15)(self._cost_of)

    def cost(self, meant: str, heard: str) -> float:
        """Return the negative log-probability of hearing `heard` for `meant`."""
        return min([sum(map(self._edit_cost, way)) for way in ways_between(meant, heard)])

    def _cost_of(self, edit: Edit) -> float:
        old, new = edit[:2]
        seen = sum([self.chances.get(name, 0.0) for name in names_of(edit)]) / 3
        swapped = len(old) == 2 and old == new[::-1]
        return -log(seen + (_SWAPPED if swapped else _UNSEEN ** min(max(len(old), len(new)), 9)))
