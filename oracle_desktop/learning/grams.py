"""Counts the sequences of a stream of word ids, each packed into one integer as the profile has it.

An id of 0 is a hole, where something was not learned.
"""

import numpy as np

from oracle_desktop.storage.profile import ID_BITS, NEARBY

_NEARBY_WORDS = 4


def sequences(ids: np.ndarray, paragraph: int) -> np.ndarray:
    """Return each pair and triple that spans no hole, and no triple across a paragraph's end."""
    triples = _packed(ids[:-2], ids[1:-1], ids[2:])[ids[1:-1] != paragraph]
    pairs = (ids[:-1] << ID_BITS | ids[1:])[(ids[:-1] > 0) & (ids[1:] > 0)]
    return np.concatenate((pairs, triples[triples > 0]))


def openings(ids: np.ndarray, paragraph: int) -> np.ndarray:
    """Return (a line's first token, `paragraph`, the next line's first token) for each line."""
    firsts = ids[1:][ids[:-1] == paragraph]
    triples = _packed(firsts[:-1], paragraph, firsts[1:])
    return triples[triples > 0]


def neighbours(topical: np.ndarray) -> np.ndarray:
    """Return (word, `NEARBY`, a word soon after it), for a stream of topical words alone."""
    gaps = range(1, _NEARBY_WORDS + 1)
    triples = np.concatenate([_packed(topical[:-gap], NEARBY, topical[gap:]) for gap in gaps])
    return triples[triples > 0]


def _packed(first: np.ndarray, middle: np.ndarray | int, last: np.ndarray) -> np.ndarray:
    """Return the triples, with 0 for any that has a hole."""
    whole = (first > 0) & (np.asarray(middle) > 0) & (last > 0)
    return (first << 2 * ID_BITS | middle << ID_BITS | last) * whole
