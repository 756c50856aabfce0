"""Live dictation: starts and stops the microphone, and brings each utterance to the caret.

Two streams run for each start of the microphone. One captures, and sends levels. The other
recognises, and sends text, which goes on until all that was captured has been written.
"""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from oracle_desktop import Cleanup, Oracle, OracleError
from oracle_desktop.errors import Progress
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.voice.caret import Caret
from oracle_desktop.ui.voice.reader import Reader
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.model_offer import ModelOffer
from oracle_desktop.ui.workers.notices import Notices

if TYPE_CHECKING:
    from oracle_desktop.speech.dictated import Dictated
    from oracle_desktop.ui.voice.microphone import Microphone
    from oracle_desktop.ui.voice.multimedia import QMediaDevices

_MUTED_AT_FIRST, _MUTED_LATER = 3, 15
"""Seconds of perfect silence that are reported, once. A headset may go silent between words."""
_MUTED = "The microphone hears nothing. It may be muted, unplugged, or barred by privacy settings."


def microphones() -> dict[str, str]:
    """Return the name to show for each microphone, by the value that is stored for it."""
    try:
        from oracle_desktop.ui.voice.multimedia import inputs
    except OracleError:  # Dictation says why, if it is tried.
        return {}
    return {key: device.description() for key, device in inputs().items()}


class Dictation(QObject):
    switched = Signal()
    """The microphone went on or off."""
    level = Signal(float)
    """The peak of the latest sound, from 0 to 1."""

    def __init__(
        self, engine: Engine, preferences: Preferences, tabs: Tabs, notices: Notices, reader: Reader
    ) -> None:
        super().__init__(tabs)
        self._engine = engine
        self._preferences = preferences
        self._tabs = tabs
        self._notices = notices
        self._reader = reader
        self._put_off: Callable[[], object] | None = None
        self.offer = ModelOffer(SPEECH_MODEL, "Dictate and transcribe recordings", engine, notices)
        self.caret = Caret(tabs, notices)
        self._microphone: Microphone | None = None
        self._document: Document | None = None
        self._devices: QMediaDevices | None = None
        self._recognising: list[Future[None]] = []
        """One for each start of the microphone whose sound is not all recognised."""
        self._muted_at = math.inf
        self.offer.removing.connect(self._let_go)
        self.caret.emptied.connect(self._check_finished)
        tabs.switched.connect(self._follow)
        reader.switched.connect(self._follow)
        preferences.changed.connect(self._reconfigure)

    def is_on(self) -> bool:
        return self._microphone is not None and self._microphone.is_on

    def is_busy(self) -> bool:
        """Say whether anything that was said has yet to be written."""
        return bool(self._recognising) or self.caret.is_waiting()

    def toggle(self) -> None:
        if self.is_on():
            self.stop()
        elif not SPEECH_MODEL.is_installed():
            self.offer.offer()
        else:
            try:
                self._start()
            except OracleError as error:
                self._notices.tell(str(error))

    def stop(self) -> None:
        if self._microphone:
            self._stop(self._microphone)

    def put_off(self, action: Callable[[], object]) -> bool:
        """If words are still to come, stop, return True, and do `action` once they are written."""
        if self.is_busy():
            self.stop()
            self._put_off = action
        return self.is_busy()

    def ignore_sound(self, seconds: float) -> None:
        """Hear nothing for a while, because the program itself is about to make a sound."""
        if self._microphone:
            self._microphone.deaf_until = time.monotonic() + seconds

    def _start(self) -> None:
        from oracle_desktop.ui.voice import multimedia
        from oracle_desktop.ui.voice.microphone import Microphone

        if self._devices is None:
            self._devices = multimedia.QMediaDevices(self)
            self._devices.audioInputsChanged.connect(self._check_device)
        wanted = self._preferences.now.microphone
        device = multimedia.inputs().get(wanted) or self._devices.defaultAudioInput()
        if device.isNull():
            raise OracleError("No microphone was found. Connect one, and try again.")
        if wanted and wanted not in multimedia.inputs():
            self._notices.tell(
                f"Your microphone is not connected, so {device.description()} is in use."
            )
        self._reader.stop()
        self._put_off = None
        self._microphone = microphone = Microphone(device)
        self._document, self._muted_at = self._tabs.current, microphone.started + _MUTED_AT_FIRST
        earlier, done = list(self._recognising), Future[None]()
        self._recognising.append(done)
        self._engine.jobs.stream(
            microphone.capture, self._meter, ended=partial(self._stop, microphone)
        )
        self._engine.stream(
            partial(self._recognise, microphone, earlier),
            partial(self.caret.receive, self._document, microphone.started),
            ended=partial(self._recognised, microphone, done),
        )
        self.switched.emit()

    def _recognise(
        self,
        microphone: "Microphone",
        earlier: list[Future[None]],
        oracle: Oracle,
        progress: Progress,
    ) -> Iterator["Dictated"]:
        """Runs on a worker. It lets `earlier` dictation finish, so that the text stays in order."""
        from oracle_desktop.speech.dictated import as_dictated

        def tidy(text: str) -> Cleanup:
            settings = self._preferences.now
            return oracle.clean(
                text,
                punctuation=True,
                capitals=True,
                fillers=settings.remove_fillers,
                numbers=settings.write_numbers,
                dictating=True,
            )

        while wait(earlier, 0.05).not_done:
            progress(0, 0)
        listener = oracle.listener
        phrases = listener.phrases(microphone.blocks(progress), live=True)
        tidy("Ready, period.")  # The rules load now, and not after the first pause.
        return as_dictated(phrases, tidy, lambda word: listener.terms(live=True).is_ordinary(word))

    def _stop(self, microphone: "Microphone") -> None:
        if microphone.is_on:
            microphone.stop()
            self.switched.emit()

    def _recognised(self, microphone: "Microphone", done: Future[None]) -> None:
        self._stop(microphone)  # It is still on only if the model failed.
        done.set_result(None)
        self._recognising.remove(done)
        self._check_finished()

    @Slot()
    def _check_finished(self) -> None:
        if self._put_off and not self.is_busy():
            QTimer.singleShot(0, self, self._put_off)
            self._put_off = None

    def _meter(self, peak: float) -> None:
        self.level.emit(peak)
        if peak and self._muted_at < math.inf:
            self._muted_at = time.monotonic() + _MUTED_LATER
        elif time.monotonic() > self._muted_at:
            self._muted_at = math.inf
            self._notices.tell(_MUTED)

    @Slot()
    def _check_device(self) -> None:
        """A sound server would move the stream to another microphone without a word."""
        from oracle_desktop.ui.voice.microphone import LOST
        from oracle_desktop.ui.voice.multimedia import inputs

        if self._microphone and self.is_on() and self._microphone.device not in inputs().values():
            self.stop()
            self._notices.tell(LOST)

    @Slot()
    def _follow(self) -> None:
        """Stop in another tab, and for a voice that reads aloud, which would be taken down."""
        if self._tabs.current is not self._document or self._reader.reading:
            self.stop()

    @Slot(object)
    def _reconfigure(self, names: set[str]) -> None:
        if self.is_on() and names & {"microphone", "profile"}:
            self.stop()

    @Slot()
    def _let_go(self) -> None:
        self.stop()
        self._engine.reopen()
