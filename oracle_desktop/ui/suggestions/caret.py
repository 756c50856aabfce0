"""The text around an editor's caret, and where the word being typed ends."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor

from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import Positions

_LINE_REACH = 400

Spot = tuple[int, int, int]
"""An editor's revision and selection. While it is the same, nothing was edited or moved."""


def spot(editor: Editor) -> Spot:
    return editor.revision, *editor.selection()


def line_before(editor: Editor) -> str:
    """Return the end of the paragraph before the caret or the selection."""
    start = editor.selection()[0]
    return editor.text(start - _LINE_REACH, start).rpartition("\n")[2]


class Seam:
    """Remembers the start of a word that typing has run into.

    Typing "gree" before "apples" gives "greeapples", and a suggestion must replace only "gree".
    Typing inside a word, or over a part of it, makes no seam: then the whole word is replaced.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._seam: QTextCursor | None = None
        self._inside: QTextCursor | None = None
        """Where the rest of a word begins whose start is being retyped."""

    def before_edit(self, event: QKeyEvent | None = None) -> None:
        """Look at where a key, or else an input method, is about to write or delete."""
        editor = self._editor
        start, end = editor.selection()
        left = editor.text(end - 1, end)
        right = editor.text(end, end + 2).lstrip("'’")[:1]  # An opening quote would join on too.
        typed = event.text() if event else ""
        if not right.isalpha():
            self._inside = None
        elif event and event.key() == Qt.Key.Key_Delete and start == end and not event.modifiers():
            self._seam, self._inside = None, editor.cursor_over(end, end)
        elif typed.isprintable() and typed and not (typed.isalpha() or typed in "'’"):
            self._seam, self._inside = editor.cursor_over(end, end), None
        elif not (_is_at(self._seam, end) or _is_at(self._inside, end)):
            if left.isalpha() or (left in ("'", "’") and editor.text(end - 2, end - 1).isalpha()):
                self._inside = editor.cursor_over(end, end)
            else:
                self._seam = editor.cursor_over(end, end)

    def place_in(self, after: str) -> int | None:
        """Return where the seam is in the text `after` the caret, if it is ahead."""
        caret = self._editor.selection()[1]
        if self._seam is None or self._seam.position() < caret:
            return None
        return Positions(after, caret).from_qt(self._seam.position())


def _is_at(cursor: QTextCursor | None, position: int) -> bool:
    return cursor is not None and cursor.position() == position
