"""Qt's multimedia module, which is slow to load: import this only when sound is wanted."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import shiboken6
from PySide6.QtCore import QEventLoop, QLoggingCategory

from oracle_desktop.errors import OracleError
from oracle_desktop.speech.samples import SAMPLE_RATE

# Otherwise Qt prints the name and tags of every recording that it opens.
QLoggingCategory.setFilterRules("qt.multimedia*=false")

try:
    from PySide6.QtMultimedia import (
        QAudioDecoder,
        QAudioDevice,
        QAudioFormat,
        QAudioSink,
        QAudioSource,
        QMediaDevices,
    )
except ImportError as error:
    raise OracleError(
        f"Qt's sound support could not be loaded ({error}). "
        "The README lists the system libraries it needs."
    ) from error

__all__ = ["QAudioDecoder", "QAudioDevice", "QAudioSink", "QAudioSource", "QMediaDevices"]


@contextmanager
def thread_loop() -> Iterator[QEventLoop]:
    """Give a worker an event loop, and delete it and its children on the same thread.

    Left to Python, they would live on in an error's traceback, and be deleted by the window.
    """
    loop = QEventLoop()
    try:
        yield loop
    finally:
        shiboken6.delete(loop)


def inputs() -> dict[str, QAudioDevice]:
    """Return the microphones, by the name under which a choice is stored."""
    devices = QMediaDevices.audioInputs()
    return {bytes(device.id().data()).decode(errors="replace"): device for device in devices}


def sample_format() -> QAudioFormat:
    """Return the speech model's format. Qt converts to it and from it."""
    made = QAudioFormat()
    made.setSampleRate(SAMPLE_RATE)
    made.setChannelCount(1)
    made.setSampleFormat(QAudioFormat.SampleFormat.Float)
    return made


def samples_in(data: bytes | bytearray | memoryview) -> np.ndarray:
    """Copy Qt's samples. One NaN from a damaged file would deafen the voice detector for good."""
    return np.nan_to_num(np.frombuffer(data, np.float32), posinf=0, neginf=0)
