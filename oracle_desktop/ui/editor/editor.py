"""The text widget: a plain-text editor that keeps a mirror of its text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QMimeData, Qt, Signal, Slot
from PySide6.QtGui import (
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import NOT_TEXT, OTHER_NEWLINE, check_size
from oracle_desktop.text.recent import after_cut, window_start
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.editor import paragraphs
from oracle_desktop.ui.editor.mirror import Mirror, units
from oracle_desktop.ui.editor.page import Page

Edit = tuple[int, int, str]
"""The start and end of what is replaced, and its replacement."""

_HINT = "Start typing."
_SLOW, _STEP = 500_000, 8_000
"""Characters of work that show progress at once, and between reports. An edit counts 100."""


class Editor(Page):
    edited = Signal(int, int, int)
    """The text changed: where, how many units went, and how many came."""
    key_handled = Signal()
    composing = Signal()
    refused = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setPlaceholderText(_HINT)
        self.setAccessibleName("Document")
        self.mirror = Mirror()
        self.revision = 0
        self.records_typing = True
        self._typing = False
        self._slow_steps: set[int] = set()
        """Depths of the undo stack next to a step so large that undoing it takes a while."""
        self.document().contentsChange.connect(self._follow)

    def load(self, text: str) -> None:
        """Make `text` the whole document, with nothing to undo."""
        self.setUndoRedoEnabled(False)
        self.replace([(0, len(self.mirror), text)], "Opening")
        self.setUndoRedoEnabled(True)
        self.mirror.snapshot()  # The first is slow, and no key should meet it.
        self.document().setModified(False)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def text(self, start: int = 0, end: int | None = None) -> str:
        """Return the text for use outside its file, with plain line ends."""
        return self.mirror.text(start, end).replace(OTHER_NEWLINE, "\n")

    def before_caret(self) -> str:
        """Return as much of the text before the caret as prediction reads."""
        position = self.textCursor().position()
        start = window_start(position)
        return after_cut(self.text(start, position)) if start else self.text(0, position)

    def after_caret(self) -> str:
        position = self.textCursor().position()
        return self.text(position, position + 80)

    def is_composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def move_to(self, position: int) -> None:
        self.setTextCursor(self.cursor_over(position, position))

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        """Widen a span, inside the document, so that it cuts no word or link in two."""
        start, end = max(start, 0), min(end, len(self.mirror))
        if self.text(start, start + 1).strip():
            start -= units(re.split(r"\s", self.text(start - 200, start))[-1])
        if self.text(end - 1, end).strip():
            end += units(re.split(r"\s", self.text(end, end + 200))[0])
        return start, end

    def replace(
        self, edits: Sequence[Edit], title: str = "Changing", *, typed: bool = False
    ) -> None:
        """Make `edits`, which are in order, as one undo step that merges with no other.

        Text that counts as `typed` is later learned from.
        """
        if not edits:
            return
        total = sum(100 + len(text) + end - start for start, end, text in edits)
        cursor, done, reported = self.cursor_over(edits[-1][1], edits[-1][1]), 0, 0
        depth = self.document().availableUndoSteps()
        with busy(self, title, at_once=total > _SLOW) as progress, self._as_typing(typed):
            parts_of = cache(paragraphs.split)
            planned = [(start, end, parts_of(text)) for start, end, text in reversed(edits)]
            cursor.beginEditBlock()
            # Qt joins an insertion to the typing next to it, but never across a change of format.
            cursor.mergeBlockFormat(QTextBlockFormat())
            for start, end, parts in planned:
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                for part, ending in parts:
                    if done - reported > _STEP:
                        cursor.endEditBlock()
                        progress(reported := done, total)
                        cursor.joinPreviousEditBlock()
                    paragraphs.insert(cursor, part, ending)
                    done += 100 + len(part)
                paragraphs.part_if_long(cursor.block())
            cursor.mergeBlockFormat(QTextBlockFormat())
            cursor.endEditBlock()
        if total > _SLOW and self.isUndoRedoEnabled():
            self._slow_steps |= {depth, self.document().availableUndoSteps()}

    def _at_slow_step(self) -> bool:
        return self.document().availableUndoSteps() in self._slow_steps

    def undo(self) -> None:
        with busy(self, "Undoing", at_once=self._at_slow_step()):
            super().undo()

    def redo(self) -> None:
        with busy(self, "Redoing", at_once=self._at_slow_step()):
            super().redo()

    def write(self, text: str, before: int = 0, after: int = 0, *, typed: bool = False) -> None:
        """Put `text` in place of the selection and some units around it, and move past it."""
        cursor = self.textCursor()
        start = cursor.selectionStart() - before
        self.replace([(start, cursor.selectionEnd() + after, text)], "Pasting", typed=typed)
        self.move_to(start + units(text))

    @contextmanager
    def _as_typing(self, typed: bool) -> Iterator[None]:
        outer, self._typing = self._typing, typed and self.records_typing
        try:
            yield
        finally:
            self._typing = outer

    @Slot(int, int, int)
    def _follow(self, start: int, _: int, added: int) -> None:
        # Qt's counts can include the separator that ends every document, so lengths are used.
        length = self.document().characterCount() - 1
        start, end = min(start, length), min(start + added, length)
        removed = len(self.mirror) - length + end - start
        text = paragraphs.read(self.document(), start, end)
        change = self.mirror.splice(start, removed, text, typed=self._typing)
        if change[1] or change[2]:
            self.revision += 1
            self.edited.emit(*change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.write("\n", typed=True)
        elif event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        else:
            text = event.text()
            with self._as_typing(bool(text) and (text.isprintable() or text == "\t")):
                super().keyPressEvent(event)
        self.key_handled.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if "\n" in event.commitString() and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(QTextCharFormat())
        with self._as_typing(True):
            super().inputMethodEvent(event)
        self.composing.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor, data = self.textCursor(), QMimeData()
        data.setText(self.text(cursor.selectionStart(), cursor.selectionEnd()))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Leave files that are dragged in to the window, which opens them."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = NOT_TEXT.sub("", source.text()).replace("\r\n", "\n").replace("\r", "\n")
        try:
            check_size(len(self.mirror) + len(text), "With that text, the document")
            if text:
                self.write(text)
        except OracleError as error:
            self.refused.emit(str(error))
