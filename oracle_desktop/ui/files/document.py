"""An editor together with its file and its draft."""

import os
import textwrap
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import documents
from oracle_desktop.storage.drafts import Drafts, Origin
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.widgets import choose
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.files.draft_keeper import DraftKeeper
from oracle_desktop.ui.files.opening import Opened, open_file
from oracle_desktop.ui.files.saving import Saver
from oracle_desktop.ui.workers.jobs import Jobs

UNTITLED = "Untitled"
_LONGEST_LABEL = 22
_LARGE_FILE = 1_000_000
_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}
_RELOAD = QTextFormat.Property.UserProperty + 100
"""The number of the last reload. It is kept in the root frame's format, so undo takes it back."""


class Document(Editor):
    saved = Signal()

    def __init__(self, drafts: Drafts, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.untitled = UNTITLED
        self.private = False
        """Whether it got its file in private mode, and so belongs on no list."""
        self.confidences: tuple[int, list[tuple[int, float]]] = (-1, [])
        """A recogniser's confidence in each word, and the revision that they describe."""
        self._origins = [Origin(newline=os.linesep)]
        """One for each reload: a text that undo brings back is written as it was before."""
        self._chosen_codec: str | None = None
        self._saver = Saver(self)
        self.draft = DraftKeeper(self, lambda: self.origin if self.modified else None, drafts, jobs)

    @property
    def origin(self) -> Origin:
        return self._origins[self._reloads()]

    @origin.setter
    def origin(self, new: Origin) -> None:
        self._origins = [replace(old, path=new.path, stamp=new.stamp) for old in self._origins]
        self._origins[self._reloads()] = new
        self.widen_tabs(for_tables=bool(new.word))

    def _reloads(self) -> int:
        if len(self._origins) == 1:
            return 0
        return self.document().rootFrame().frameFormat().intProperty(_RELOAD)

    @property
    def name(self) -> str:
        return self.origin.path.name if self.origin.path else self.untitled

    @property
    def label(self) -> str:
        """Its name or, if it has none yet, its first words."""
        if self.origin.path or not self.untitled.startswith(UNTITLED):
            return self.name
        opening = self.mirror.text(0, 200).strip().partition("\n")[0]
        return textwrap.shorten(opening, _LONGEST_LABEL, placeholder="…").lstrip("…") or self.name

    @property
    def format_name(self) -> str:
        origin = self.origin
        return "Word" if origin.word else f"{origin.encoding.label}, {_LINE_ENDS[origin.newline]}"

    @property
    def modified(self) -> bool:
        """Whether closing would lose text."""
        return self.document().isModified() and bool(self.origin.path or len(self.mirror))

    def changed_outside(self) -> bool:
        path = self.origin.path
        return path is not None and documents.stamp(path) != self.origin.stamp

    def open(self, path: Path, codec: str | None = None) -> None:
        opened = self._read(path, codec)
        self.load(opened.text)
        self.origin, self._chosen_codec = opened.origin, codec
        self.untitled = f"{path.stem}.txt"
        self.confidences = self.revision, opened.confidences
        if opened.remark:
            self.refused.emit(opened.remark)

    def reload(self, codec: str | None = None) -> None:
        """Take the file's present text, as a step that can be undone."""
        if not (path := self.origin.path):
            return
        opened = self._read(path, codec or self._chosen_codec)
        if not opened.origin.path:
            raise OracleError(f"{path.name} can no longer be read as it was. Open it again.")
        self._make([(0, len(self.mirror), opened.text)], "Opening")  # With its odd line ends.
        self._count_reload()
        self.origin, self._chosen_codec = opened.origin, codec or self._chosen_codec
        self.document().setModified(False)

    def _count_reload(self) -> None:
        self._origins.append(self.origin)
        frame, cursor = self.document().rootFrame(), QTextCursor(self.document())
        counted = frame.frameFormat()
        counted.setProperty(_RELOAD, len(self._origins) - 1)
        cursor.joinPreviousEditBlock()
        frame.setFrameFormat(counted)
        cursor.endEditBlock()

    def _read(self, path: Path, codec: str | None) -> Opened:
        stamp = documents.stamp(path)
        with busy(self, "Opening", at_once=bool(stamp and stamp[1] > _LARGE_FILE)):
            return open_file(path, codec)

    def save(self) -> bool:
        """Save, asking whatever must be asked. Return False if the user gave up."""
        revision = self.revision
        return self._saved(self._saver.save(self.mirror.text(), self.origin, self.name), revision)

    def save_as(self) -> bool:
        revision = self.revision
        origin = self._saver.save_as(self.mirror.text(), self.origin, self.name)
        return self._saved(origin, revision)

    def _saved(self, origin: Origin | None, revision: int) -> bool:
        if origin is None:
            return False
        self.origin = origin
        if revision != self.revision:  # Dictation went on while a dialog was open.
            return self.save()
        self.discard_changes()
        self.saved.emit()
        return True

    def may_close(self) -> bool:
        if not self.modified:
            return True
        choices = {"&Save": True, "&Don’t Save": False}
        save = choose(self, f"Save the changes to {self.name}?", choices)
        return self.save() if save else save is not None

    def discard_changes(self) -> None:
        """Stop guarding the text, which is saved or no longer wanted."""
        self.document().setModified(False)
        self.draft.remove()
