"""An editor's text: reading it from the mirror, changing it, and undoing changes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QTextBlockFormat
from PySide6.QtWidgets import QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import NOT_TEXT, check_size
from oracle_desktop.text.editing.lists import Edit
from oracle_desktop.text.recent import after_cut, window_start
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.editor import paragraphs
from oracle_desktop.ui.editor.mirror import Mirror, units
from oracle_desktop.ui.editor.page import Page

# Work is counted in characters.
_WORK_PER_EDIT = 100
_WORK_PER_REPORT = 200_000
_SLOW_WORK = 500_000
"""So much that progress is shown from the start."""
_AFTER_CARET, _LONGEST_LINK = 80, 200


class Buffer(Page):
    edited = Signal(int, int, int)
    """The text changed: where, how many units went, and how many came."""
    refused = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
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
        self._make([(0, len(self.mirror), text)], "Opening")
        self.setUndoRedoEnabled(True)
        self._slow_steps.clear()
        self.mirror.snapshot()  # The first is slow, and no key should meet it.
        self.document().setModified(False)
        self.move_to(0)

    def text(self, start: int = 0, end: int | None = None) -> str:
        """Return the text for use outside its file, with plain line ends."""
        return self.mirror.plain_text(start, end)

    def before_caret(self) -> str:
        """Return as much of the text before the caret as prediction reads."""
        position = self.textCursor().position()
        start = window_start(position)
        return after_cut(self.text(start, position)) if start else self.text(0, position)

    def after_caret(self) -> str:
        position = self.textCursor().position()
        return self.text(position, position + _AFTER_CARET)

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        """Widen a span, inside the document, so that it cuts no word or link in two."""
        start, end = max(start, 0), min(end, len(self.mirror))
        if self.text(start, start + 1).strip():
            start -= units(re.split(r"\s", self.text(start - _LONGEST_LINK, start))[-1])
        if self.text(end - 1, end).strip():
            end += units(re.split(r"\s", self.text(end, end + _LONGEST_LINK))[0])
        return start, end

    def has_room(self, growth: int) -> bool:
        """Say whether the text may grow by so many units. If not, the user is told why."""
        try:
            if growth > 0:
                check_size(len(self.mirror) + growth, "With that text, the document")
        except OracleError as error:
            self.refused.emit(str(error))
            return False
        return True

    def replace(
        self, edits: Sequence[Edit], title: str = "Changing", *, typed: bool = False
    ) -> bool:
        """Make `edits`, which are in order, as one undo step that merges with no other.

        Text that counts as `typed` is later learned from. So that what is saved can be opened
        again, control characters are left out, and edits with no room are refused with False.
        """
        storable = cache(lambda text: NOT_TEXT.sub("", text))
        edits = [(start, end, storable(text)) for start, end, text in edits]
        if not self.has_room(sum(units(text) - (end - start) for start, end, text in edits)):
            return False
        if edits:
            with self._as_typing(typed):
                self._make(edits, title)
        return True

    def _make(self, edits: Sequence[Edit], title: str) -> None:
        total = sum(_WORK_PER_EDIT + len(text) + end - start for start, end, text in edits)
        cursor, done, reported = self.cursor_over(edits[-1][1], edits[-1][1]), 0, 0
        depth, parts_of = self.document().availableUndoSteps(), cache(paragraphs.split)
        with busy(self, title, at_once=total > _SLOW_WORK) as progress:
            cursor.beginEditBlock()
            # Qt joins an insertion to the typing next to it, but never across a change of format.
            cursor.mergeBlockFormat(QTextBlockFormat())
            for start, end, text in reversed(edits):
                cursor.setPosition(start)
                cursor.setPosition(end, cursor.MoveMode.KeepAnchor)
                for part, ending in parts_of(text):
                    if done - reported > _WORK_PER_REPORT:
                        cursor.endEditBlock()  # The window can be painted only between blocks.
                        progress(reported := done, total)
                        cursor.joinPreviousEditBlock()
                    paragraphs.insert(cursor, part, ending)
                    done += _WORK_PER_EDIT + len(part)
                paragraphs.part_if_long(cursor.block())
            cursor.mergeBlockFormat(QTextBlockFormat())
            cursor.endEditBlock()
        if total > _SLOW_WORK:
            self._slow_steps |= {depth, self.document().availableUndoSteps()}

    def _at_slow_step(self) -> bool:
        return self.document().availableUndoSteps() in self._slow_steps

    def undo(self) -> None:
        with busy(self, "Undoing", at_once=self._at_slow_step()):
            super().undo()

    def redo(self) -> None:
        with busy(self, "Redoing", at_once=self._at_slow_step()):
            super().redo()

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
