"""Reads a recording as a stream of 16 kHz mono samples, with Qt's FFmpeg. It needs no display."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QMetaObject, Qt, QUrl

from oracle_desktop.errors import Progress, no_progress
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.ui.voice.multimedia import QAudioDecoder, sample_format, samples_in, thread_loop

_SLACK = 2 * SAMPLE_RATE
"""Samples by which a sound file may overstate its length."""
_ESTIMATED_SLACK = {".mp3": 0.1, ".aac": 0.1}
"""And the share more, in formats whose length may be only an estimate from the bit rate."""


class Recording:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_read = False
        self.trouble = ""
        """Why the sound ended early, if it did. It is not raised, so the words before it stay."""

    def blocks(self, progress: Progress = no_progress) -> Iterator[np.ndarray]:
        """Yield about a second at a time, decoding no further ahead than is asked for.

        It runs an event loop of its own, so the window calls it on a worker thread.
        """
        try:
            self.path.open("rb").close()
        except OSError as error:
            self.trouble = f"Could not open {self.path}: {error.strerror}."
            return
        with thread_loop() as loop:
            decoder = QAudioDecoder(loop)
            decoder.setAudioFormat(sample_format())
            decoder.setSource(QUrl.fromLocalFile(self.path.absolute()))
            _start(decoder, loop)
            stated, read = decoder.duration() * SAMPLE_RATE // 1000, 0
            for block in _seconds(decoder, loop):
                read += len(block)
                progress(read, max(stated, read))
                yield block
            self.is_read = True
            self._judge(bool(decoder.errorString()), read, stated)

    def _judge(self, failed: bool, read: int, stated: int) -> None:
        name, (minutes, seconds) = self.path.name, divmod(read // SAMPLE_RATE, 60)
        slack = _SLACK + stated * _ESTIMATED_SLACK.get(self.path.suffix.lower(), 0)
        if failed and not read:
            self.trouble = f"{name} is damaged, or is not a recording."
        elif failed or stated - read > slack:
            self.trouble = f"{name} is damaged or cut short: only {minutes}:{seconds:02} was read."


def _start(decoder: QAudioDecoder, loop: QEventLoop) -> None:
    """Start from the event loop, which runs without the interpreter's lock.

    Starting takes Qt's locks on connections. The window's thread may hold one of those while it
    waits for the interpreter, so a direct call could leave each waiting for the other.
    """
    QMetaObject.invokeMethod(decoder, "start", Qt.ConnectionType.QueuedConnection)
    QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection)
    loop.exec()


def _seconds(decoder: QAudioDecoder, loop: QEventLoop) -> Iterator[np.ndarray]:
    """Gather the decoder's buffers, which may be as short as 20 ms."""
    gathered = np.zeros(0, np.float32)
    for signal in (decoder.bufferReady, decoder.finished, decoder.isDecodingChanged):
        signal.connect(loop.quit)
    while decoder.isDecoding() or decoder.bufferAvailable():
        if not decoder.bufferAvailable():
            loop.exec()
        elif (buffer := decoder.read()).frameCount():
            gathered = np.concatenate([gathered, samples_in(buffer.constData())])
        if len(gathered) >= SAMPLE_RATE:
            yield gathered
            gathered = gathered[:0]
    yield gathered
