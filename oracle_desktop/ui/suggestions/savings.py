"""Counts the keys that suggestions have saved since launch."""

from PySide6.QtCore import QObject, Signal


class KeysSaved(QObject):
    changed = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._total = 0
        self._takings: list[tuple[int, int]] = []
        """For each word taken, the depth of the undo stack after it and the keys that it saved."""

    def add(self, undo_depth: int, keys: int) -> None:
        self._takings.append((undo_depth, keys))
        self._count(keys)

    def lose_space(self) -> None:
        """The space after the last word taken gave way to a key, and so saved nothing."""
        if self._takings:
            self.add(self._takings[-1][0], -1)

    def follow_undo(self, undo_depth: int) -> None:
        while self._takings and self._takings[-1][0] > undo_depth:
            self._count(-self._takings.pop()[1])

    def change_document(self) -> None:
        self._takings.clear()

    def _count(self, keys: int) -> None:
        self._total += keys
        self.changed.emit(max(self._total, 0))
