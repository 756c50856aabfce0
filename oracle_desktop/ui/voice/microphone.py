"""Captures one stretch of dictation, from the start of the microphone to its stop."""

import queue
import threading
import time
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from oracle_desktop.errors import OracleError, Progress
from oracle_desktop.ui.voice.multimedia import (
    QAudioDevice,
    QAudioSource,
    sample_format,
    samples_in,
    thread_loop,
)

_TICK = 0.04
"""Seconds between reads of the device."""
_BUFFER = 2
"""Seconds of sound that the device holds while this thread is kept waiting."""
_TAIL = 0.25
"""Seconds of capture after the stop, for the sound that is still on its way."""
_STALLED = 4
"""Seconds without any sound, not even silence, after which the device is given up."""
_MOST_BEHIND = 300
"""Seconds of sound that may wait for the recogniser."""

_TOO_SLOW = (
    "This computer cannot keep up, so dictation stopped. Your words are still being written."
)
_REFUSED = (
    "The microphone could not be opened. Check that it is connected, that no other program "
    "has it, and that your privacy settings let this one use it."
)
LOST = "The microphone was disconnected, so dictation stopped. What you had said is written."


class Microphone:
    """`capture` runs on one worker and `blocks` on another, so neither waits for the window."""

    def __init__(self, device: QAudioDevice) -> None:
        self.device = device
        self.started = time.monotonic()
        self.deaf_until = 0.0
        """Until this `time.monotonic()`, silence stands in for what is heard."""
        self._stopped: float | None = None
        self._waiting: queue.SimpleQueue[np.ndarray] = queue.SimpleQueue()
        self._closed = threading.Event()

    @property
    def is_on(self) -> bool:
        return self._stopped is None

    def stop(self) -> None:
        self._stopped = self._stopped or time.monotonic()

    def capture(self, progress: Progress) -> Iterator[float]:
        """Queue the sound until `stop`, and yield the peak of each block."""
        try:
            with thread_loop() as loop:
                source, ticks = QAudioSource(self.device, sample_format(), loop), QTimer(loop)
                source.setBufferSize(sample_format().bytesForDuration(_BUFFER * 1_000_000))
                ticks.timeout.connect(loop.quit)
                ticks.start(round(_TICK * 1000))
                for block in self._read(source, loop, progress):
                    self._waiting.put(block * (time.monotonic() >= self.deaf_until))
                    if self._waiting.qsize() * _TICK > _MOST_BEHIND:
                        raise OracleError(_TOO_SLOW)
                    yield float(np.abs(block).max())
        finally:
            self._closed.set()

    def _read(
        self, source: QAudioSource, loop: QEventLoop, progress: Progress
    ) -> Iterator[np.ndarray]:
        if not (stream := source.start()):
            raise OracleError(_REFUSED)
        opened, heard = time.monotonic(), None
        while self._stopped is None or time.monotonic() < self._stopped + _TAIL:
            progress(0, 0)
            loop.exec()
            failed = source.error().name != "NoError"
            if not failed and len(block := samples_in(stream.readAll().data())):
                heard = time.monotonic()
                yield block
            elif self.is_on and (failed or time.monotonic() > (heard or opened) + _STALLED):
                raise OracleError(LOST if heard else _REFUSED)

    def blocks(self, progress: Progress) -> Iterator[np.ndarray]:
        """Yield all that was captured, until the capture has ended."""
        while not (self._closed.is_set() and self._waiting.empty()):
            progress(0, 0)
            try:
                yield self._waiting.get(timeout=_TICK)
            except queue.Empty:
                continue
