"""Find and replace, in a bar under the page."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import check_size
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.widgets import button, configured, flat_button, label, row
from oracle_desktop.ui.editor.editor import Edit, Editor
from oracle_desktop.ui.editor.mirror import Positions

_STRIDE = 30_000
"""Characters searched between two reports of progress."""


class FindBar(QWidget):
    def __init__(self, editor: Callable[[], Editor], parent: QWidget) -> None:
        super().__init__(parent)
        configured(self, visible=False)
        self._editor = editor
        self.wanted = configured(
            QLineEdit(placeholderText="Find", maxLength=1000), accessibleName="Find"
        )
        self.replacement = configured(
            QLineEdit(placeholderText="Replace with"), accessibleName="Replace with"
        )
        self.match_case, self.whole_words = QCheckBox("Match &case"), QCheckBox("&Whole words")
        self.outcome = label(quiet=True)
        close = flat_button("×", self.dismiss)
        close.setAccessibleName("Close find")
        grid = QGridLayout(self)
        widgets = [
            [
                self.wanted,
                button("&Previous", lambda: self.find_next(backwards=True)),
                button("&Next", self.find_next),
                close,
            ],
            [
                self.replacement,
                button("&Replace", self.replace),
                button("Replace &All", self.replace_all),
            ],
        ]
        for line, items in enumerate(widgets):
            for column, item in enumerate(items):
                grid.addWidget(item, line, column)
        grid.addLayout(row(self.match_case, self.whole_words, None, self.outcome), 2, 0, 1, 4)
        self._replacing = widgets[1]
        self.setTabOrder(self.wanted, self.replacement)
        self.wanted.textEdited.connect(self._find_as_typed)

    def begin(self, *, replacing: bool) -> None:
        cursor = self._editor().textCursor()
        if 0 < cursor.selectionEnd() - cursor.selectionStart() <= 100:
            self.wanted.setText(
                self._editor()
                .text(cursor.selectionStart(), cursor.selectionEnd())
                .partition("\n")[0]
            )
        for widget in self._replacing:
            widget.setVisible(replacing)
        self.outcome.clear()
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()

    def dismiss(self) -> None:
        self.hide()
        self._editor().setFocus()

    def _pattern(self) -> re.Pattern[str]:
        # Either apostrophe finds the other, and a space finds a no-break one.
        pattern = re.sub("['’]", "['’]", re.escape(self.wanted.text())).replace("\\ ", "[ \xa0]")
        if self.whole_words.isChecked():
            pattern = rf"(?<!\w){pattern}(?!\w)"
        return re.compile(pattern, 0 if self.match_case.isChecked() else re.IGNORECASE)

    def _matches(self, start: int, end: int) -> list[tuple[int, int]]:
        """Return the matches that begin between two positions."""
        first = max(0, start - 2)
        text = self._editor().text(first, end + 2 * len(self.wanted.text()) + 2)
        positions = Positions(text, first)
        found = self._pattern().finditer(text, positions.from_qt(start))
        spans = ((positions.to_qt(match.start()), positions.to_qt(match.end())) for match in found)
        return [span for span in spans if span[0] < end]

    def _strides(self, start: int, end: int) -> list[tuple[int, int]]:
        return [(first, min(first + _STRIDE, end)) for first in range(start, end, _STRIDE)]

    @Slot()
    def _find_as_typed(self) -> None:
        editor = self._editor()
        editor.move_to(editor.textCursor().selectionStart())
        self.outcome.clear()
        if self.wanted.text():
            self.find_next()

    def find_next(self, *, backwards: bool = False) -> None:
        if not self.wanted.text():
            self.begin(replacing=False)
            return
        editor = self._editor()
        caret = (
            editor.textCursor().selectionStart()
            if backwards
            else editor.textCursor().selectionEnd()
        )
        strides = self._strides(caret, len(editor.mirror)) + self._strides(0, caret)
        with busy(self, "Searching") as progress:
            for done, stride in enumerate(strides[::-1] if backwards else strides):
                progress(done, len(strides))
                if found := self._matches(*stride):
                    start, end = found[-1 if backwards else 0]
                    editor.setTextCursor(editor.cursor_over(start, end))
                    wrapped = (start >= caret) == backwards
                    self.outcome.setText("Went round the end" if wrapped else "")
                    return
        self.outcome.setText("Not found")

    def replace(self) -> None:
        cursor = self._editor().textCursor()
        span = cursor.selectionStart(), cursor.selectionEnd()
        if self.wanted.text() and span in self._matches(span[0], span[0] + 1):
            self._editor().write(self.replacement.text())
        self.find_next()

    def replace_all(self) -> None:
        editor, new = self._editor(), self.replacement.text()
        edits: list[Edit] = []
        with busy(self, "Searching") as progress:
            for start, end in self._strides(0, len(editor.mirror) * bool(self.wanted.text())):
                progress(start, len(editor.mirror))
                resumed = max(start, edits[-1][1]) if edits else start
                edits += ((*span, new) for span in self._matches(resumed, end))
        try:
            check_size(
                len(editor.mirror) + len(edits) * (len(new) - len(self.wanted.text())), "The result"
            )
            editor.replace(edits, "Replacing")
            self.outcome.setText(f"Replaced {len(edits):,}" if edits else "Not found")
        except OracleError as error:
            self.outcome.setText(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self.replace()
        else:
            self.find_next(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
