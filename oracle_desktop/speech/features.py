"""The log-mel spectrogram that the speech model was trained on.

The sound is pre-emphasised and cut into 25 ms Hann windows, 10 ms apart. Each window's power
spectrum is summed into 128 triangular bands on Slaney's mel scale. The log of each band is then
standardised over the utterance, so that loudness and the microphone's colour do not matter.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracle_desktop.neural.speech.layout import MEL_BANDS
from oracle_desktop.speech.samples import SAMPLE_RATE

HOP = 160
"""Samples from one frame of features to the next."""

_WINDOW, _FFT_SIZE = 400, 512
_PRE_EMPHASIS = 0.97
_LEAST_POWER = 2.0**-24
_LEAST_DEVIATION = 1e-5

# Slaney's scale is linear below a knee, and logarithmic above it.
_KNEE_HERTZ, _KNEE_MELS = 1000.0, 15.0
_LOG_STEP = np.log(6.4) / 27


@cache
def _filters() -> np.ndarray:
    """Return (frequencies, bands): triangles of equal area, evenly spaced in mels."""
    highest = _KNEE_MELS + np.log(SAMPLE_RATE / 2 / _KNEE_HERTZ) / _LOG_STEP
    mels = np.linspace(0, highest, MEL_BANDS + 2)
    above_knee = np.exp((mels - _KNEE_MELS) * _LOG_STEP)
    corners = _KNEE_HERTZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, above_knee)
    frequencies = np.fft.rfftfreq(_FFT_SIZE, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(frequencies, (low, peak, high), (0, 2 / (high - low), 0))
        for low, peak, high in sliding_window_view(corners, 3)
    ]
    return np.array(triangles, np.float32).T


def log_mel(samples: np.ndarray) -> np.ndarray:
    """Return (len(samples) // HOP, MEL_BANDS) features of at least two hops of sound."""
    emphasised = np.append(samples[:1], samples[1:] - _PRE_EMPHASIS * samples[:-1])
    centred = np.pad(emphasised, _WINDOW // 2)
    windows = sliding_window_view(centred, _WINDOW)[::HOP][: len(samples) // HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW).astype(np.float32), _FFT_SIZE)) ** 2
    bands = np.log(power @ _filters() + _LEAST_POWER)
    deviation = bands.std(axis=0, ddof=1) + _LEAST_DEVIATION
    return ((bands - bands.mean(axis=0)) / deviation).astype(np.float32)
