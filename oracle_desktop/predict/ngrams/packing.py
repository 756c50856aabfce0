"""How n-grams are packed in the database. The builder writes what the store reads.

A context's key holds its token ids, the nearest in the lowest bits. Each of its successors is 32
bits: the id, a Kneser-Ney weight and a relative frequency, both on a logarithmic scale.
"""

import numpy as np

ORDER = 4
ID_BITS = 17
ID_MASK = (1 << ID_BITS) - 1
ID_SHIFT = 32 - ID_BITS
ENTRY = np.dtype("<u4")

_WEIGHT_STEPS, _FREQUENCY_STEPS = 11.0, 6.0  # Steps per halving.
WEIGHTS = np.exp2(-np.arange(256) / _WEIGHT_STEPS).astype(np.float32)
_FREQUENCIES = np.exp2(-np.arange(128) / _FREQUENCY_STEPS).astype(np.float32)


def weight_codes(weights: np.ndarray) -> np.ndarray:
    """Return the index in `WEIGHTS` that is nearest to each weight."""
    return _codes(weights, _WEIGHT_STEPS, 255)


def _codes(values: np.ndarray, steps: float, last: int) -> np.ndarray:
    return np.rint(-np.log2(values) * steps).clip(0, last).astype(ENTRY)


def pack(ids: np.ndarray, weights: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    codes = weight_codes(weights) << 7 | _codes(frequencies, _FREQUENCY_STEPS, 127)
    return ids.astype(ENTRY) << ID_SHIFT | codes


def ids_of(entries: np.ndarray) -> np.ndarray:
    return (entries >> ID_SHIFT).astype(np.intp)


def weights_of(entries: np.ndarray) -> np.ndarray:
    return WEIGHTS.take((entries >> 7).astype(np.uint8))


def frequencies_of(entries: np.ndarray) -> np.ndarray:
    return _FREQUENCIES.take(entries & 127)
