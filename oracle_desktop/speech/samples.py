"""The one form that sound takes here: mono floats from -1 to 1, at 16 kHz."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from oracle_desktop.errors import OracleError, Progress

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SAMPLE_RATE = 16_000
_LOUDEST = 10.0
"""A codec may overshoot 1. Far past it, the samples are on another scale."""
_WANTED = "The samples must be one channel of floats from -1 to 1, at 16 kHz"


def checked(samples: "ArrayLike") -> np.ndarray:
    """Return what a caller gave as a flat array, or say what is wrong with it."""
    try:
        array = np.asarray(samples)
    except ValueError as error:
        raise OracleError(f"{_WANTED}, not rows of different lengths.") from error
    if not array.ndim:
        raise OracleError(f"{_WANTED}, not {type(samples).__name__}.")
    if array.dtype.kind not in "fiu":
        raise OracleError(f"{_WANTED}, not {array.dtype}.")
    if array.size != max(array.shape):
        raise OracleError(f"{_WANTED}, not an array of shape {array.shape}. Average the channels.")
    low, high = float(array.min(initial=0)), float(array.max(initial=0))
    if not np.isfinite([low, high]).all():
        raise OracleError(f"{_WANTED}, but some are NaN or infinite.")
    if (peak := max(-low, high)) > _LOUDEST:
        raise OracleError(f"{_WANTED}, but they reach {peak:g}. Divide 16-bit samples by 32768.")
    return array.reshape(-1)


def in_blocks(samples: np.ndarray, progress: Progress) -> Iterator[np.ndarray]:
    """Yield a second at a time."""
    for start in range(0, len(samples), SAMPLE_RATE):
        progress(start, len(samples))
        yield samples[start : start + SAMPLE_RATE].astype(np.float32)
