"""What the user can do with doubtful words: find them, see other readings, and hear them again."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QBuffer, QObject, QTimer, Signal, Slot

from oracle_desktop.errors import OracleError
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.marks import Kind, Mark
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.voice.writer import Writer
from oracle_desktop.ui.workers.notices import Notices

if TYPE_CHECKING:
    from oracle_desktop.ui.voice.multimedia import QAudioSink

_LATENCY = 0.5
"""Seconds allowed for sound to get through the speakers."""


def readings_at_caret(editor: Editor) -> tuple[int, int, list[str]] | None:
    """Give the bar a doubtful word's span and choices. The first keeps it, so Tab does no harm."""
    mark = _doubt_at_caret(editor)
    readings = Writer.of(editor).readings.get(mark) if mark else None
    return (*mark.span, [mark.text, *readings]) if mark and readings else None


def _doubt_at_caret(editor: Editor) -> Mark | None:
    return editor.marks.at(Kind.DOUBTFUL, editor.textCursor().position())


class Doubts(QObject):
    playing = Signal(float)
    """Sound is about to play, for that many seconds."""

    def __init__(self, tabs: Tabs, notices: Notices) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._notices = notices
        self._sink: QAudioSink | None = None
        self._ended = QTimer(self, singleShot=True)
        self._ended.timeout.connect(self._silence)

    def go_to_next(self) -> None:
        """Put the caret in the next doubtful word, going round at the end."""
        editor = self._tabs.current
        marks, caret = editor.marks[Kind.DOUBTFUL], editor.textCursor().position()
        if marks:
            editor.move_to(next((mark for mark in marks if mark.start > caret), marks[0]).start)
        else:
            self._notices.tell("No dictated word is in doubt.")

    @Slot(int)
    def settle(self, position: int) -> None:
        """Clear the mark of a word that the user chose to keep. A changed word loses it anyway."""
        marks = self._tabs.current.marks
        if mark := marks.at(Kind.DOUBTFUL, position):
            marks.remove(Kind.DOUBTFUL, mark)

    def replay(self) -> None:
        """Play the doubtful word at the caret, or else the last utterance."""
        writer = Writer.of(self._tabs.current)
        mark = _doubt_at_caret(self._tabs.current)
        sound = writer.sounds.get(mark) if mark else writer.last_sound
        try:
            if sound is None:
                raise OracleError("No sound is kept for this text.")
            self._play(sound)
        except OracleError as error:
            self._notices.tell(str(error))

    def _play(self, sound: np.ndarray) -> None:
        from oracle_desktop.ui.voice.multimedia import QAudioSink, QMediaDevices, sample_format

        self._silence()
        if (device := QMediaDevices.defaultAudioOutput()).isNull():
            raise OracleError("No speakers or headphones were found.")
        seconds = len(sound) / SAMPLE_RATE + _LATENCY
        self.playing.emit(seconds)
        self._sink = QAudioSink(device, sample_format(), self)
        data = QBuffer(self._sink)
        data.setData(sound.astype(np.float32).tobytes())
        data.open(QBuffer.OpenModeFlag.ReadOnly)
        self._sink.start(data)
        self._ended.start(round(seconds * 1000))

    @Slot()
    def _silence(self) -> None:
        if self._sink:
            self._sink.reset()
            self._sink.deleteLater()
            self._sink = None
