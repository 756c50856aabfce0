"""Decides when and where dictated text lands, while the user goes on typing."""

import time
from collections import deque
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.voice.writer import Writer
from oracle_desktop.ui.workers.notices import Notices

if TYPE_CHECKING:
    from oracle_desktop.speech.dictated import Dictated

_TYPING = 1.5
"""Seconds after a key for which an unfinished word is waited for."""
_RETRY_MS = 50


class Caret(QObject):
    emptied = Signal()

    def __init__(self, tabs: Tabs, notices: Notices) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._notices = notices
        self._waiting: deque[tuple[Document, float, Dictated]] = deque()
        self._successors: dict[Document, Document] = {}
        """The tab that takes the last words of a closed one."""
        self._typed = self._selected = 0.0
        """When a key was last pressed, and when the selection last changed."""
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._deliver)
        tabs.created.connect(self._watch)

    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def receive(self, document: Document, started: float, dictated: "Dictated") -> None:
        """Write `dictated`, from a microphone that `started` at that `time.monotonic()`."""
        self._waiting.append((document, started + dictated.utterance.start, dictated))
        self._deliver()

    @Slot(Document)
    def _watch(self, document: Document) -> None:
        document.key_handled.connect(self._note_key)
        document.selectionChanged.connect(self._note_selection)

    @Slot()
    def _note_key(self) -> None:
        self._typed = time.monotonic()

    @Slot()
    def _note_selection(self) -> None:
        self._selected = time.monotonic()

    @Slot()
    def _deliver(self) -> None:
        while self._waiting:
            document, spoken, dictated = self._waiting[0]
            document = self._open(document)
            if self._is_mid_word(document):
                self._retry.start()
                return
            self._waiting.popleft()
            self._write(document, spoken, dictated)
        self.emptied.emit()

    def _open(self, document: Document) -> Document:
        """Return `document`, or a new tab if it is closed: another may be about someone else."""
        if document in self._tabs.documents():
            return document
        if document not in self._successors:
            self._successors[document] = self._tabs.new()
            self._notices.tell(
                "The tab that you dictated in is closed, so your last words are here."
            )
        return self._open(self._successors[document])

    def _is_mid_word(self, document: Document) -> bool:
        typing = time.monotonic() < self._typed + _TYPING and document.before_caret()[-1:].isalnum()
        return typing or document.is_composing()

    def _write(self, document: Document, spoken: float, dictated: "Dictated") -> None:
        writer = Writer.of(document)
        if not all(writer.scratch() for _ in range(dictated.scratches)):
            self._notices.tell("Nothing was taken back: “scratch that” leaves edited text alone.")
        if not dictated.text:
            return
        cursor = document.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if self._selected > spoken:  # It was selected for something else, while the text was due.
            start = end
        document.move_to(writer.write(dictated, (start, end)))
