"""An editor together with its file and its draft."""

import os
import textwrap
import time
from pathlib import Path

from PySide6.QtCore import QTimer, Signal, Slot
from PySide6.QtWidgets import QFileDialog, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.reading import read_content
from oracle_desktop.storage import documents, saving
from oracle_desktop.storage.documents import Encoding, EncodingError
from oracle_desktop.storage.drafts import Drafts, Origin
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.widgets import choose, confirm
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.workers.jobs import Job, Jobs, Lane

FILTERS = "Text and transcripts (*.txt *.md *.srt *.vtt *.json);;All files (*)"
_DRAFT_DELAY = 800
_LARGE = 1_000_000
UNTITLED = "Untitled"
_LABEL = 22


class Document(Editor):
    saved = Signal()
    drafted = Signal()

    def __init__(self, drafts: Drafts, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.origin = Origin(newline=os.linesep)
        self.draft_name = str(time.time_ns())
        self.untitled = UNTITLED
        self.confidences: tuple[int, list[tuple[int, float]]] = (-1, [])
        """A recogniser's confidence in each word, and the revision that they describe."""
        self._drafts = drafts
        self._jobs = jobs
        self._writing: Job | None = None
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_DELAY)
        self._draft_timer.timeout.connect(self._keep_draft)
        self.edited.connect(self._draft_soon)
        self.modificationChanged.connect(self._draft_soon)

    @property
    def name(self) -> str:
        return self.origin.path.name if self.origin.path else self.untitled

    @property
    def label(self) -> str:
        """Its name or, if it has none yet, its first words."""
        if self.origin.path or not self.untitled.startswith(UNTITLED):
            return self.name
        opening = self.mirror.text(0, 200).strip().partition("\n")[0]
        return textwrap.shorten(opening, _LABEL, placeholder="…").lstrip("…") or self.name

    @property
    def modified(self) -> bool:
        """Whether closing would lose text."""
        return self.document().isModified() and bool(self.origin.path or len(self.mirror))

    def open(self, path: Path) -> None:
        """Load a file. A recogniser's JSON becomes a new text, so that the file stays as it is."""
        text, origin = self._read(path)
        if path.suffix.lower() == ".json":
            try:
                transcript = read_content(text.encode(), path.name, "json")
            except OracleError as error:
                self.refused.emit(f"{error} It is open as plain text.")
            else:
                self.untitled = f"{path.stem}.txt"
                self.load(transcript.text)
                self.confidences = self.revision, transcript.confidences
                return
        self.load(text)
        self.origin = origin

    def reload(self) -> None:
        """Take the file's present text, as a step that can be undone."""
        if self.origin.path:
            text, origin = self._read(self.origin.path)
            self.replace([(0, len(self.mirror), text)], "Opening")
            self.origin = origin
            self.document().setModified(False)

    def _read(self, path: Path) -> tuple[str, Origin]:
        if path.exists() and not path.is_file():
            raise OracleError(f"Could not open {path}: it is not a file.")
        stamp = documents.stamp(path)
        with busy(self, "Opening", at_once=bool(stamp and stamp[1] > _LARGE)):
            text, encoding = documents.read_text(path)
            text, newline = documents.unify_newlines(text)
        return text, Origin(path, encoding, newline, stamp)

    def changed_outside(self) -> bool:
        return (
            self.origin.path is not None and documents.stamp(self.origin.path) != self.origin.stamp
        )

    def save(self) -> bool:
        """Save, asking whatever must be asked. Return False if the user gave up."""
        path = self.origin.path
        if path is None:
            return self.save_as()
        if self.changed_outside():
            fate = "changed" if path.exists() else "moved or deleted"
            message = f"{path.name} was {fate} by another program since you opened it."
            here = "&Overwrite" if path.exists() else "Save &Here"
            overwrite = choose(self, message, {"Save &As…": False, here: True})
            if not overwrite:
                return overwrite is not None and self.save_as()
        return self._write(path, self.origin.encoding)

    def save_as(self) -> bool:
        start = self.origin.path or Path.home() / Path(self.name).with_suffix(".txt")
        name, _ = QFileDialog.getSaveFileName(self, "Save As", str(start), FILTERS)
        return bool(name) and self._write(Path(name), self.origin.encoding)

    def _write(self, path: Path, encoding: Encoding) -> bool:
        try:
            with busy(self, "Saving", at_once=len(self.mirror) > _LARGE):
                data = encoding.encode(
                    documents.restore_newlines(self.mirror.text(), self.origin.newline)
                )
                saving.save(path, data)
        except EncodingError as error:
            message = f"{error} The file has not been changed."
            return confirm(self, message, "Save in &UTF-8") and self._write(path, Encoding())
        except OracleError as error:
            message = f"{error}\n\nYour text is still here, and the file has not been changed."
            return confirm(self, message, "Save &Elsewhere…") and self.save_as()
        self.origin = Origin(path, encoding, self.origin.newline, documents.stamp(path))
        self.document().setModified(False)
        self.drop_draft()
        self.saved.emit()
        return True

    def may_close(self) -> bool:
        if not self.modified:
            return True
        save = choose(
            self, f"Save the changes to {self.name}?", {"&Save": True, "&Don’t Save": False}
        )
        return self.save() if save else save is not None

    @Slot()
    def _draft_soon(self) -> None:
        if not self._draft_timer.isActive():  # Steady typing must not put it off.
            self._draft_timer.start()

    @Slot()
    def _keep_draft(self) -> None:
        if not self.isUndoRedoEnabled() or (self._writing and not self._writing.finished):
            self._draft_timer.start()  # The file is still loading, or the disk is slow.
        elif self.modified:
            draft = self.draft_name, self.origin, self.mirror.snapshot()
            self._writing = self._jobs.start(Lane.DRAFTS, lambda _: self._drafts.write(*draft))
        else:
            self.drop_draft()
        self.drafted.emit()

    def drop_draft(self) -> None:
        self._draft_timer.stop()
        drafts, name = self._drafts, self.draft_name
        self._jobs.start(Lane.DRAFTS, lambda _: drafts.remove(name))
