"""Opens a recording as its transcript, which grows in a new tab."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot

from oracle_desktop import Oracle
from oracle_desktop.errors import Progress
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.voice.writer import Writer
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Job
from oracle_desktop.ui.workers.model_offer import ModelOffer
from oracle_desktop.ui.workers.notices import Notices

if TYPE_CHECKING:
    from oracle_desktop.speech.dictated import Dictated
    from oracle_desktop.ui.voice.recordings import Recording

SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".opus", ".ogg", ".oga", ".flac")


class Transcription(QObject):
    """Transcribes one recording at a time, since each takes the whole processor."""

    def __init__(self, engine: Engine, tabs: Tabs, notices: Notices, offer: ModelOffer) -> None:
        super().__init__(tabs)
        self._engine = engine
        self._tabs = tabs
        self._notices = notices
        self._offer = offer
        self._for_later: list[Path] = []
        """Recordings that were opened before the model was installed."""
        self._queue: deque[tuple[Recording, Document]] = deque()
        """The first is under way."""
        self._job: Job | None = None
        tabs.openers.append(self.open)
        tabs.add_filter("Recordings", SUFFIXES)
        tabs.closing.connect(self._abandon)
        offer.installed.connect(self._resume)
        offer.removing.connect(lambda: self._abandon(None))

    def open(self, path: Path) -> bool:
        """Take `path` if it is a recording. Its tab opens now, so that none appears mid-word."""
        if path.suffix.lower() not in SUFFIXES:
            return False
        if not SPEECH_MODEL.is_installed():
            self._for_later.append(path)
            self._offer.offer()
            return True
        from oracle_desktop.ui.voice.recordings import Recording

        document = self._tabs.new(name=f"{path.stem}.txt")
        document.setPlaceholderText(f"The transcript of {path.name} will appear here.")
        self._queue.append((Recording(path), document))
        if len(self._queue) == 1:
            self._start()
        return True

    def _start(self) -> None:
        recording, document = self._queue[0]

        def start(progress: Progress, ended: Callable[[], object]) -> Job:
            def finish() -> None:
                ended()
                self._finish(recording, document)

            work, each = partial(_transcribe, recording), partial(self._append, document)
            return self._engine.stream(work, each, progress=progress, ended=finish)

        self._job = self._notices.track(f"Transcribing {recording.path.name}…", start)

    def _append(self, document: Document, dictated: "Dictated") -> None:
        if document in self._tabs.documents():
            end = len(document.mirror)
            Writer.of(document).write(dictated, (end, end))

    def _finish(self, recording: "Recording", document: Document) -> None:
        self._queue.popleft()
        if recording.trouble:
            self._notices.tell(recording.trouble)
        if document in self._tabs.documents() and not document.revision:
            if recording.is_read and not recording.trouble:
                self._notices.tell(f"No speech was heard in {recording.path.name}.")
            current = self._tabs.current
            self._tabs.close_document(document)
            if current is not document:
                self._tabs.setCurrentWidget(current)
        if self._queue:
            self._start()

    @Slot(Document)
    def _abandon(self, document: Document | None) -> None:
        """Stop the work for `document`, or for all."""
        for place, (_, target) in reversed(list(enumerate(self._queue))):
            if document in (target, None):
                if place:
                    del self._queue[place]
                elif self._job:
                    self._job.cancel()

    @Slot()
    def _resume(self) -> None:
        paths, self._for_later = self._for_later, []
        self._tabs.open_all(dict.fromkeys(paths))


def _transcribe(recording: "Recording", oracle: Oracle, progress: Progress) -> Iterator["Dictated"]:
    from oracle_desktop.speech.dictated import as_transcribed

    return as_transcribed(oracle.listener.phrases(recording.blocks(progress)))
