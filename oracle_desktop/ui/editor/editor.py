"""The page: a plain-text editor that keeps a mirror of its text and can show ghost text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal, Slot
from PySide6.QtGui import (
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import NOT_TEXT, OTHER_NEWLINE, check_size
from oracle_desktop.text.recent import after_cut, window_start
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.widgets import configured
from oracle_desktop.ui.editor import paragraphs
from oracle_desktop.ui.editor.marks import draw_ghost, draw_waves
from oracle_desktop.ui.editor.mirror import Mirror, units

Edit = tuple[int, int, str]
"""The start and end of what is replaced, and its replacement."""

_HINT = "Start typing, and press Tab to take a suggestion."
_LINE_LETTERS = 80
_SLOW, _STEP = 500_000, 8_000
"""Characters of work that show progress at once, and between reports. An edit counts 100."""


class Editor(QPlainTextEdit):
    edited = Signal(int, int, int)
    """The text changed: where, how many units went, and how many came."""
    key_handled = Signal()
    composing = Signal()
    refused = Signal(str)
    zoomed = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, placeholderText=_HINT)
        configured(self, accessibleName="Document")
        self.mirror = Mirror()
        self.revision = 0
        self.records_typing = True
        self._typing = False
        self._ghost = ""
        self.underlined: list[QTextCursor] = []
        self._slow_steps: set[int] = set()
        """Depths of the undo stack next to a step so large that undoing it takes a while."""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(self.viewport().backgroundRole())
        self.setAutoFillBackground(True)
        self.setCursorWidth(2)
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

    def replace(self, edits: Sequence[Edit], title: str = "Changing") -> None:
        """Make `edits`, which are in order, as one undo step that merges with no other."""
        if not edits:
            return
        total = sum(100 + len(text) + end - start for start, end, text in edits)
        cursor, done, reported = self.cursor_over(edits[-1][1], edits[-1][1]), 0, 0
        depth = self.document().availableUndoSteps()
        with busy(self, title, at_once=total > _SLOW) as progress:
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
        with self._as_typing(typed):
            self.replace([(start, cursor.selectionEnd() + after, text)], "Pasting")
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
            return
        for keys, action in (
            (QKeySequence.StandardKey.Undo, self.undo),
            (QKeySequence.StandardKey.Redo, self.redo),
        ):
            if event.matches(keys):
                action()
                return
        with self._as_typing(
            bool(event.text()) and (event.text().isprintable() or event.text() == "\t")
        ):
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

    def show_ghost(self, words: list[str]) -> int:
        """Show after the caret as many of `words` as fit on its line, and return how many."""
        room = self.viewport().width() - self.cursorRect().right() if words else 0
        while words and self.fontMetrics().horizontalAdvance(" ".join(words)) > room:
            words = words[:-1]
        if (ghost := " ".join(words)) != self._ghost:
            self._ghost = ghost
            self.viewport().update()
        return len(words)

    @property
    def ghost(self) -> str:
        return self._ghost

    def underline(self, words: list[QTextCursor]) -> None:
        if words != self.underlined:
            self.underlined = words
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if self._ghost and len(self.mirror):
                draw_ghost(painter, self, self._ghost)
            draw_waves(painter, self, self.underlined)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_margins()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._set_margins()
            self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance("n"))

    def _set_margins(self) -> None:
        """Keep lines short enough to read, in the middle of the window."""
        line = _LINE_LETTERS * self.fontMetrics().horizontalAdvance("n")
        side = max(20, (self.width() - line) // 2)
        if self.viewportMargins().left() != side:
            self.setViewportMargins(side, 20, side, 4)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif steps := round(event.angleDelta().y() / 120):
            self.zoomed.emit(steps)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):  # Over the margins, which Qt would ignore.
            self.wheelEvent(event)
            return True
        return super().event(event)
