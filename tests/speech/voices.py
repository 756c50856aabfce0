"""Sound for tests: synthetic speech, silence and noise."""

import shutil
import subprocess
import wave
from functools import cache
from io import BytesIO

import numpy as np
import pytest

from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.speech.transcript import Doubt, Phrase, Utterance, Word


def resampled(samples, old_rate, new_rate):
    count = len(samples) * new_rate // old_rate
    return (np.fft.irfft(np.fft.rfft(samples), count) * count / len(samples)).astype(np.float32)


@cache
def spoken(text):
    """Return `text` as espeak-ng says it, or skip."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    command = ["espeak-ng", "-v", "en-us", "-s", "150", "--stdout", text]
    with wave.open(BytesIO(subprocess.check_output(command))) as clip:
        samples = np.frombuffer(clip.readframes(10**7), "<i2") / 32768
        return resampled(samples, clip.getframerate(), SAMPLE_RATE)


def silence(seconds):
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def noise(seconds, level=0.1):
    samples = np.random.default_rng(1).normal(0, level, round(seconds * SAMPLE_RATE))
    return samples.astype(np.float32)


def tone(seconds, hertz=440):
    return 0.3 * np.sin(
        2 * np.pi * hertz * np.arange(len(silence(seconds))) / SAMPLE_RATE, dtype="f"
    )


def with_pauses(*texts, pause=1.0):
    parts = [part for text in texts for part in (spoken(text), silence(pause))]
    return np.concatenate([silence(0.5), *parts])


def write_wav(path, samples, rate=SAMPLE_RATE, channels=1):
    samples = resampled(samples, SAMPLE_RATE, rate)
    with wave.open(str(path), "wb") as clip:
        clip.setparams((channels, 2, rate, 0, "NONE", ""))
        clip.writeframes((np.repeat(samples, channels).clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def phrase(text, start=0.0, *, mark=None, doubts=None):
    """Return what the recogniser might. `doubts` gives the readings of the words at some places."""
    times = start + 0.4 * np.arange(len(text.split()) + 1)
    words = [Word(word, *times[at : at + 2], 1.0) for at, word in enumerate(text.split())]
    found = [Doubt(place, place + 1, readings) for place, readings in (doubts or {}).items()]
    return Phrase(words, found, Utterance(start, tone(times[-1] - start)), mark)
