"""Keeps the n-grams that tell the most for the bytes they take."""

import numpy as np

from builder.ngrams.counting import Grams
from oracle_desktop.predict.ngrams.packing import ENTRY, ID_BITS

_ROW_BYTES = 16.5
"""What SQLite spends on a row beyond its successors, on average."""


def row_starts(grams: Grams) -> np.ndarray:
    """Return the place of each context's first n-gram."""
    return np.flatnonzero(np.diff(grams.context, prepend=-1))


def backoffs(grams: Grams) -> np.ndarray:
    """Return, for each context, the probability that its n-grams leave to shorter ones."""
    return 1 - np.add.reduceat(grams.weight, row_starts(grams))


def prune(orders: list[Grams], unigram: np.ndarray, budget: float) -> list[Grams]:
    """Cut the 2-grams and longer in `orders` down to about `budget` bytes."""
    orders = [grams for grams in orders if len(grams.word)]
    scores = _scores(orders, unigram)
    starts = [row_starts(grams) for grams in orders]

    def choose(price: float) -> tuple[list[np.ndarray], float]:
        """Keep what is worth more than `price` a byte, the cost of its row included."""
        masks, size = [], 0.0
        for score, start in zip(scores, starts, strict=True):
            gain = np.maximum(score - price * ENTRY.itemsize, 0)
            rows = np.add.reduceat(gain, start) > price * _ROW_BYTES
            masks.append((gain > 0) & np.repeat(rows, np.diff(start, append=len(score))))
            size += rows.sum() * _ROW_BYTES + masks[-1].sum() * ENTRY.itemsize
        return masks, size

    low, high = 0.0, 16.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if choose(middle)[1] > budget else (low, middle)
    kept = [grams.select(mask) for grams, mask in zip(orders, choose(high)[0], strict=True)]
    return [grams for grams in kept if len(grams.word)]


def _scores(orders: list[Grams], unigram: np.ndarray) -> list[np.ndarray]:
    """Score each n-gram by evidence × log(its probability / what backing off would give it)."""
    scores = []
    shorter, known = None, unigram
    for length, grams in enumerate(orders):
        places = grams.word if shorter is None else _suffixes(grams, shorter, length)
        sizes = np.diff(row_starts(grams), append=len(grams.word))
        backed_off = np.repeat(backoffs(grams), sizes) * known[places]
        shorter, known = grams, grams.weight + backed_off
        scores.append(grams.evidence * np.log(known / backed_off))
    return scores


def _suffixes(grams: Grams, shorter: Grams, length: int) -> np.ndarray:
    """Find each n-gram, less its first word, in `shorter`, whose contexts have `length` words."""
    context = grams.context & ((1 << ID_BITS * length) - 1)
    keys = shorter.context << ID_BITS | shorter.word
    return np.searchsorted(keys, context << ID_BITS | grams.word)
