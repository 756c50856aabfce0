"""Notices when an accepted correction is undone or redone, by the depth of Qt's undo stack."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Slot

from oracle_desktop.ui.editor.editor import Editor


class _Step(NamedTuple):
    depth: int
    """Of the undo stack, just after the step."""
    undone: Callable[[], object]
    redone: Callable[[], object]


class UndoWatcher(QObject):
    """One for each editor. It outlives any review, as the undo stack does."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._document = editor.document()
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._document.undoCommandAdded.connect(self._drop_undone)
        editor.edited.connect(self._follow)

    @classmethod
    def of(cls, editor: Editor) -> "UndoWatcher":
        return editor.findChild(cls) or cls(editor)

    @property
    def depth(self) -> int:
        return self._document.availableUndoSteps()

    @property
    def is_last(self) -> bool:
        """Whether the step that Undo would take back is a watched one."""
        return bool(self._done) and self._done[-1].depth == self.depth

    def watch(self, undone: Callable[[], object], redone: Callable[[], object]) -> None:
        """Call back when the step that was just made is undone, and when it is redone."""
        self._done.append(_Step(self.depth, undone, redone))

    @Slot()
    def _drop_undone(self) -> None:
        self._undone.clear()

    @Slot()
    def _follow(self) -> None:
        while self._done and self.depth < self._done[-1].depth:
            self._undone.append(self._done.pop())
            self._undone[-1].undone()
        while self._undone and self.depth >= self._undone[-1].depth:
            self._done.append(self._undone.pop())
            self._done[-1].redone()
