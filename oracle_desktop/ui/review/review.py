"""Corrections that await the user's word, tied to their places however the text changes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QTextCursor

from oracle_desktop import Correction
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import Positions, units

_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s|\n")


@dataclass(eq=False)
class Pending:
    correction: Correction
    anchor: QTextCursor
    """Qt moves it with every edit."""


class Review(QObject):
    """Begins when a stretch of text is handed to cleanup, and logs edits until the result comes."""

    def __init__(self, editor: Editor, start: int, end: int) -> None:
        super().__init__(editor)
        self.editor = editor
        self.text = editor.text(start, end)
        self.pending: list[Pending] = []
        self._start = start
        self._edits: list[tuple[int, int, int]] | None = []
        editor.edited.connect(self._log)

    @Slot(int, int, int)
    def _log(self, start: int, removed: int, added: int) -> None:
        if self._edits is not None:
            self._edits.append((start, removed, added))

    def receive(self, corrections: list[Correction]) -> None:
        positions, edits, self._edits = Positions(self.text, self._start), self._edits or [], None
        with busy(self.editor, "Listing corrections") as progress:
            for done, correction in enumerate(corrections):
                progress(done, len(corrections))
                start, end = positions.to_qt(correction.start), positions.to_qt(correction.end)
                for place, removed, added in edits:
                    if place + removed <= start:
                        start, end = start + added - removed, end + added - removed
                    elif place < end:
                        break
                else:
                    anchor = self.editor.cursor_over(start, end)
                    anchor.setKeepPositionOnInsert(True)
                    self.pending.append(Pending(correction, anchor))

    def span(self, item: Pending) -> tuple[int, int] | None:
        """Return where the item's words are now, or None if the user has changed them."""
        original, end = item.correction.original, item.anchor.selectionEnd()
        start = end - units(original)
        if start < item.anchor.selectionStart() or self.editor.text(start, end) != original:
            return None
        before, after = self.editor.text(start - 1, start), self.editor.text(end, end + 1)
        joined = ((before + original[0]).isalnum() and before) or (
            (original[-1] + after).isalnum() and after
        )
        return None if joined else (start, end)

    def sentence(self, item: Pending, reach: int) -> tuple[str, str]:
        """Return the item's sentence before and after it, to at most `reach` characters each."""
        start, end = item.anchor.selectionStart(), item.anchor.selectionEnd()
        before = _SENTENCE_BREAK.split(self.editor.text(start - reach, start))[-1]
        after = _SENTENCE_BREAK.split(self.editor.text(end, end + reach))[0]
        return (
            "…" + before.partition(" ")[2] if len(before) >= reach else before,
            after.rpartition(" ")[0] + "…" if len(after) >= reach else after,
        )

    def accept(self, choices: Iterable[tuple[Pending, str]]) -> int:
        """Make the changes that still fit, as one undo step, and return how many did."""
        edits = [(*span, new) for item, new in choices if (span := self.span(item))]
        self.editor.replace(sorted(edits), "Correcting")
        return len(edits)
