"""Finds the words that begin one slip of the finger away from the typed letters.

The first twelve letters of a word are packed into one integer that sorts as the word does. Every
prefix that may have been meant is then a range of integers, and one search finds them all.
"""

from functools import cache, lru_cache

import numpy as np

SLIP = 0.0002
"""The chance of one particular wrong or extra letter."""
_LEFT_OUT, _SWAPPED = 0.002, 0.006

_LETTERS, _BITS = 12, 5
_PLACES = 1 << _BITS * np.arange(_LETTERS - 1, -1, -1)
_OTHER = 27


def codes_of(folds: list[str]) -> np.ndarray:
    points = np.array(folds, f"U{_LETTERS}").view(np.uint32).reshape(-1, _LETTERS)
    letters = points.clip(ord("a") - 1, ord("a") - 1 + _OTHER).astype(np.uint8) - (ord("a") - 1)
    foreign = np.flatnonzero((letters == _OTHER).any(axis=1))
    # Letters beyond a to z share one value, so what follows the first would upset the order.
    others = letters[foreign] == _OTHER
    letters[foreign] *= others.cumsum(axis=1) - others == 0
    return np.einsum("ij,j->i", letters, _PLACES)


@cache
def _slips_of_length(length: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return a matrix and offsets that turn letters into the bounds of each range, and chances."""
    typed = list(range(length))
    slips: list[tuple[list[int], int, float]] = []  # Places of the typed letters; -1 is a new one.
    for cut in typed:
        head, tail = typed[:cut], typed[cut + 1 :]
        slips.append((head + tail, 0, SLIP))
        for letter in range(1, _OTHER):
            slips.append(([*head, -1, cut, *tail], letter, _LEFT_OUT))
            if tail:  # A wrong last letter is covered by leaving it out.
                slips.append(([*head, -1, *tail], letter, SLIP))
        if tail:
            slips.append(([*head, cut + 1, cut, *tail[1:]], 0, _SWAPPED))
    matrix = np.zeros((len(slips), length + 1), np.int64)
    for row, (order, _, _) in zip(matrix, slips, strict=True):
        row[order] = _PLACES[: len(order)]
    low = matrix[:, -1] * [letter for _, letter, _ in slips]
    high = low + _PLACES[[len(order) - 1 for order, _, _ in slips]]
    chances = np.array([chance for _, _, chance in slips], np.float32)
    return matrix[:, :-1].copy(), np.stack((low, high)), chances


@lru_cache(maxsize=1024)
def _ranges(typed: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the codes that each slip may stand for, (low and high, slip), and its chance."""
    letters = np.frombuffer(typed[: _LETTERS - 1].encode(), np.uint8) & 31
    matrix, offsets, chances = _slips_of_length(len(letters))
    return matrix @ letters + offsets, chances


def slipped(typed: str, sorted_codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the places that a slip leads to, once for each slip, and the chance of that slip."""
    bounds, chances = _ranges(typed)
    low, high = sorted_codes.searchsorted(bounds)
    found = (high > low).nonzero()[0]
    if not len(found):
        return found, chances[:0]
    high, sizes = high.take(found), (high - low).take(found)
    ends = sizes.cumsum()
    return (high - ends).repeat(sizes) + np.arange(ends[-1]), chances.take(found).repeat(sizes)
