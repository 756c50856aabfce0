"""The text widget: what keys, input methods and the clipboard do to the text.

It is built in three layers. `Page` shows the text, `Buffer` holds and changes it, and `Editor`
takes the user's input.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData, Qt, Signal, Slot
from PySide6.QtGui import (
    QDragLeaveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QWidget

from oracle_desktop.storage.documents import NOT_TEXT
from oracle_desktop.text.editing import lists
from oracle_desktop.text.editing.fields import expand
from oracle_desktop.text.editing.lists import Edit as Edit
from oracle_desktop.ui.editor.buffer import Buffer
from oracle_desktop.ui.editor.fences import Fences
from oracle_desktop.ui.editor.fields import Fields, today
from oracle_desktop.ui.editor.markdown import Highlighter
from oracle_desktop.ui.editor.mirror import Positions, units

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_HINT = "Start typing."
_MARKDOWN = (".md", ".markdown")
_WITHOUT_LISTS = (".srt", ".vtt", ".json")
"""In subtitles a dash begins another speaker's words."""
_LIST_REACH = 100_000
"""Units on each side of the caret in which a list is read and renumbered."""
_ERASED: dict[int, QTextCursor.MoveOperation] = {
    _Key.Key_Backspace: QTextCursor.MoveOperation.PreviousCharacter,
    _Key.Key_Delete: QTextCursor.MoveOperation.NextCharacter,
}


def _text_of(source: QMimeData) -> str:
    return source.text().replace("\r\n", "\n").replace("\r", "\n")


class Editor(Buffer):
    key_handled = Signal()
    composing = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setPlaceholderText(_HINT)
        self.setAccessibleName("Document")
        self.fields = Fields(self)
        self.fences = Fences(self.mirror)
        self._highlighter = Highlighter(self, self.fences)
        self.is_markdown = False
        self._has_lists = True
        self.edited.connect(self._note_edit)

    def set_suffix(self, suffix: str) -> None:
        """Treat the text as that of a file whose name ends in `suffix`, such as ".md"."""
        self._has_lists = suffix.lower() not in _WITHOUT_LISTS
        self.is_markdown = suffix.lower() in _MARKDOWN
        self._highlighter.switch(on=self.is_markdown)

    @Slot(int, int, int)
    def _note_edit(self, start: int, _removed: int, _added: int) -> None:
        self.fences.forget_from(self.document().findBlock(start))
        self._highlighter.refresh_soon()

    def is_composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def replace(
        self, edits: Sequence[Edit], title: str = "Changing", *, typed: bool = False
    ) -> bool:
        made = super().replace(edits, title, typed=typed)
        self.fields.fill_copies()
        return made

    def undo(self) -> None:
        super().undo()
        self.fields.reread()

    def redo(self) -> None:
        super().redo()
        self.fields.reread()

    def write(self, text: str, before: int = 0, after: int = 0, *, typed: bool = False) -> bool:
        """Put `text` in place of the selection and some units around it, and move past it."""
        start, end = self.selection()
        return self._replace_and_move([(start - before, end + after, text)], typed=typed)

    def _replace_and_move(self, edits: Sequence[Edit], *, typed: bool = False) -> bool:
        """Make `edits`, and move past the first."""
        start, _, text = edits[0]
        if made := self.replace(edits, "Pasting", typed=typed):
            self.move_to(start + units(NOT_TEXT.sub("", text)))
        return made

    def write_snippet(self, phrase: str, before: int = 0, after: int = 0) -> None:
        """Write a snippet with today's date in it, and select its first field if it has one."""
        text, fields = expand(NOT_TEXT.sub("", phrase), today())
        to_qt = Positions(text, self.selection()[0] - before).to_qt
        if self.write(text, before, after) and fields:
            names = {(to_qt(start), to_qt(end)): name for start, end, name in fields}
            self.fields.begin((to_qt(0), to_qt(len(text))), names)

    def _list_edits(self, rule: Callable[[str, int], list[Edit] | None]) -> list[Edit]:
        """Return what a rule of `text.editing.lists` would do at the caret, if anything."""
        start, end = self.selection()
        if start != end or not self._has_lists:
            return []
        first = max(0, start - _LIST_REACH)
        text = self.text(first, start + _LIST_REACH)
        positions = Positions(text, first)
        edits = rule(text, positions.from_qt(start))
        if not edits or self.fences.is_code(self.textCursor().block()):
            return []
        return [(positions.to_qt(start), positions.to_qt(end), new) for start, end, new in edits]

    def new_line(self, spaces: int = 0) -> None:
        """Do what Enter does. The last `spaces` characters before the caret are automatic."""
        if edits := self._list_edits(partial(lists.enter, spaces=spaces)):
            renumbers = len(edits) > 1  # The change then spans text that was not just typed.
            self._replace_and_move(edits, typed=not renumbers)
        else:
            self.write("\n", spaces, typed=True)

    @property
    def claims_tab(self) -> bool:
        """Whether Tab has a job here that comes before taking a suggestion."""
        return self.fields.active or bool(self._list_edits(lists.indent))

    def _tab(self, *, backwards: bool) -> bool:
        """Step through fields or nest a list item. Return False if there is neither."""
        if self.fields.active:
            self.fields.step(-1 if backwards else 1)
            return True
        edits = self._list_edits(lists.outdent if backwards else lists.indent)
        return bool(edits) and self._replace_and_move(edits)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = event.key(), bool(event.modifiers() & _Modifier.ShiftModifier)
        if key in (_Key.Key_Return, _Key.Key_Enter):
            if shifted:
                self.write("\n", typed=True)
            else:
                self.new_line()
        elif key == _Key.Key_Escape and self.fields.active:
            self.fields.end()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        elif key not in (_Key.Key_Tab, _Key.Key_Backtab) or not self._tab(
            backwards=shifted or key == _Key.Key_Backtab
        ):
            self._type(event)
        self._highlighter.refresh()
        self.key_handled.emit()

    def _type(self, event: QKeyEvent) -> None:
        text = event.text() if event.text().isprintable() or event.text() == "\t" else ""
        # Copies are undone with the key that they follow only if its edit is a block. Qt makes
        # one for a selection alone, and can crash if it handles a key inside another's.
        if self.fields.has_copies and not self.textCursor().hasSelection():
            modifiers = event.modifiers() & ~(_Modifier.ShiftModifier | _Modifier.KeypadModifier)
            if text and modifiers != _Modifier.ControlModifier:
                self.write(text, typed=True)
                return
            if not modifiers and event.key() in _ERASED:
                self.moveCursor(_ERASED[event.key()], QTextCursor.MoveMode.KeepAnchor)
        self._pass_to_qt(partial(super().keyPressEvent, event), text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if "\n" in event.commitString() and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(QTextCharFormat())
        self._pass_to_qt(partial(super().inputMethodEvent, event), event.commitString())
        self.composing.emit()

    def _pass_to_qt(self, handle: Callable[[], None], typed: str) -> None:
        """Let Qt `handle` a key, which types the text `typed` or else moves or deletes."""
        start, end = self.selection()
        if self.has_room(units(typed) - (end - start)):
            with self._as_typing(bool(typed)):
                handle()
            self.fields.fill_copies()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.text(*self.selection()))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Leave files that are dragged in to the window, which opens them."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if text := _text_of(source):
            self.write(text)

    def dropEvent(self, event: QDropEvent) -> None:
        """Qt's own would insert inside an edit block, where it is unsafe to scroll or paint."""
        self.dragLeaveEvent(QDragLeaveEvent())  # Takes away the caret that marks the place.
        if not self.canInsertFromMimeData(event.mimeData()):
            event.ignore()
            return
        place = self.cursorForPosition(event.position().toPoint()).position()
        moves = event.dropAction() == Qt.DropAction.MoveAction and event.source() is self.viewport()
        event.setAccepted(self.drop(_text_of(event.mimeData()), place, moves=moves))

    def drop(self, text: str, place: int, *, moves: bool) -> bool:
        """Put `text` at `place` and select it. If it `moves`, the present selection goes."""
        start, end = self.selection() if moves else (place, place)
        if start < place < end:
            return False
        length = len(self.mirror) - (end - start)
        if made := self.replace(sorted([(start, end, ""), (place, place, text)]), "Pasting"):
            place -= (end - start) * (end <= place)
            self.select(place, place + len(self.mirror) - length)
        return made
