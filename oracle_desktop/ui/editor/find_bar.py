"""Find and replace, in a bar under the page."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QMetaObject, QObject, QSignalBlocker, Qt, QTimer, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QLineEdit, QWidget

from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    Strip,
    button,
    configured,
    holding,
    icon_button,
    label,
    row,
)
from oracle_desktop.ui.editor.editor import Edit, Editor
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.editor.search import Search, Slices, in_case_of

_LONGEST_WANTED, _LONGEST_SELECTION = 1000, 100
_RECOUNT_DELAY = 200
"""Milliseconds after the text last changed."""
_NARROWEST, _WIDE = 60, 100
"""In letters. A bar that is not wide, as beside a panel, has its options on a row of their own."""
_OPTIONS_BESIDE, _OPTIONS_BELOW = (0, 2, 1, 1), (2, 0, 1, 4)


def _field(name: str) -> QLineEdit:
    return configured(QLineEdit(placeholderText=name), accessibleName=name)


class FindBar(Strip):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self._editor: Editor
        self._connections: list[QMetaObject.Connection] = []
        self._starts: array[int] | None = None
        """Where every match begins, once they have been counted."""
        self._seeking, self._counting = Slices(self), Slices(self)
        self._recount_timer = QTimer(self, singleShot=True, interval=_RECOUNT_DELAY)
        self._recount_timer.timeout.connect(self._recount)
        self._mark_timer = QTimer(self, singleShot=True, interval=0)
        self._mark_timer.timeout.connect(self._mark)
        self.wanted, self.replacement = _field("Find"), _field("Replace with")
        self.wanted.setMaxLength(_LONGEST_WANTED)
        self.match_case, self.whole_words = QCheckBox("Match &case"), QCheckBox("&Whole words")
        self.keep_case = QCheckBox("&Keep case")
        self.keep_case.setToolTip("Give each replacement the capitals of what it replaces")
        self.outcome = label(quiet=True)
        self._lay_out()
        self._show_replacing(False)
        self.wanted.textChanged.connect(self._find_as_typed)
        for option in (self.match_case, self.whole_words):
            option.toggled.connect(self._find_as_typed)

    def _lay_out(self) -> None:
        self.outcome.setMinimumWidth(self.fontMetrics().horizontalAdvance("888 of 8,888"))
        steps = [
            icon_button("chevron-up", "Previous match", partial(self.find_next, backwards=True)),
            icon_button("chevron-down", "Next match", self.find_next),
        ]
        self.more = icon_button("edit", "Show or hide Replace", self._toggle_replacing)
        self.more.setCheckable(True)
        close = icon_button("close", "Close Find", self.dismiss)
        replacing = [
            button("&Replace", self.replace),
            button("Replace &All", self.replace_all),
            self.keep_case,
        ]
        self._options = holding(row(self.match_case, self.whole_words, None))
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(Space.M, Space.S, Space.S, Space.S)
        grid.setSpacing(Space.S)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.wanted, 0, 0)
        grid.addLayout(row(self.outcome, *steps), 0, 1)
        grid.addWidget(self._options, *_OPTIONS_BELOW)
        grid.addLayout(row(self.more, close, gap=Space.XS), 0, 3)
        grid.addWidget(self.replacement, 1, 0)
        grid.addLayout(row(*replacing, None), 1, 1, 1, 3)
        self.setMinimumWidth(_NARROWEST * self.fontMetrics().averageCharWidth())
        self._replacing = [self.replacement, *replacing]
        options = [self.match_case, self.whole_words, self.more, close]
        for pair in pairwise([self.wanted, *self._replacing, *steps, *options]):
            self.setTabOrder(*pair)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= _WIDE * self.fontMetrics().averageCharWidth()
        self._grid.addWidget(self._options, *(_OPTIONS_BESIDE if wide else _OPTIONS_BELOW))

    @property
    def idle(self) -> bool:
        """Whether the selection, the count and the marks are up to date."""
        waiting = self._recount_timer.isActive() or self._mark_timer.isActive()
        return self._seeking.idle and self._counting.idle and not waiting

    def follow(self, editor: Editor) -> None:
        """Search `editor` from now on."""
        if self._connections:
            self._editor.marks.set(Kind.MATCH)
        for connection in self._connections:
            QObject.disconnect(connection)
        self._editor = editor
        self._connections = [
            editor.edited.connect(self._text_changed),
            editor.view_changed.connect(self._mark_soon),
            editor.selectionChanged.connect(self._show_count),
            editor.cursorPositionChanged.connect(self._seeking.cancel),
        ]
        self._seeking.cancel()
        self._recount()

    def begin(self, *, replacing: bool) -> None:
        start, end = self._editor.selection()
        if 0 < end - start <= _LONGEST_SELECTION and not self._match_is_selected():
            with QSignalBlocker(self.wanted):
                self.wanted.setText(self._editor.text(start, end).partition("\n")[0])
        self._show_replacing(replacing)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._recount()

    def _show_replacing(self, shown: bool) -> None:
        self.more.setChecked(shown)
        for widget in self._replacing:
            widget.setVisible(shown)

    def _toggle_replacing(self) -> None:
        self._show_replacing(self.more.isChecked())

    def dismiss(self) -> None:
        self.hide()
        self._recount()
        self._editor.setFocus()

    def _search(self) -> Search:
        return Search(
            self._editor,
            self.wanted.text(),
            match_case=self.match_case.isChecked(),
            whole_words=self.whole_words.isChecked(),
        )

    def _match_is_selected(self) -> bool:
        start, end = self._editor.selection()
        return self._search().spans(start, start + 1) == [(start, end)]

    @Slot()
    def _text_changed(self) -> None:
        self._seeking.cancel()
        self._counting.cancel()
        self._starts = None
        if not self.isHidden():
            self._recount_timer.start()

    @Slot()
    def _mark_soon(self) -> None:
        if not self.isHidden():
            self._mark_timer.start()

    @Slot()
    def _mark(self) -> None:
        spans = []
        if not self.isHidden():
            search, (first, last) = self._search(), self._editor.visible_span()
            spans = search.spans(max(0, first - search.length), last)
        self._editor.marks.set(Kind.MATCH, spans)

    @Slot()
    def _recount(self) -> None:
        self._recount_timer.stop()
        self._counting.cancel()
        self._starts = None
        self._mark()
        if self.isHidden() or not self.wanted.text():
            self.outcome.clear()
        else:
            self._counting.start(self._count(self._search()))
            if self._starts is None:
                self.outcome.setText("Counting…")

    def _count(self, search: Search) -> Iterator[None]:
        starts = array("q")
        for found in search.all_starts():
            starts.extend(found)
            yield
        self._starts = starts
        self._show_count()

    @Slot()
    def _show_count(self) -> None:
        if self._starts is None:
            if self.idle and not self.isHidden() and self.wanted.text():  # After Replace All.
                self._recount_timer.start()
            return
        total = len(self._starts)
        if not total:
            self._say("Not found")
        elif self._match_is_selected():
            place = bisect_right(self._starts, self._editor.selection()[0])
            self._say(f"{place:,} of {total:,}")
        else:
            self._say(f"{total:,} found")

    def _say(self, text: str) -> None:
        if text != self.outcome.text():
            self.outcome.setText(text)
            if not self._editor.hasFocus():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    @Slot()
    def _find_as_typed(self) -> None:
        self._editor.move_to(self._editor.selection()[0])
        self._seeking.cancel()
        self._recount()
        if self.wanted.text():
            self.find_next()

    def find_next(self, *, backwards: bool = False) -> None:
        if self.wanted.text():
            self._seeking.start(self._seek(self._search(), backwards))
        else:
            self.begin(replacing=self.more.isChecked())

    def _seek(self, search: Search, backwards: bool) -> Iterator[None]:
        caret = self._editor.selection()[0 if backwards else 1]
        for start in search.nearest(caret, backwards=backwards):
            if start is not None:
                self._editor.select(start, start + search.length)
                return
            yield
        if self.isHidden():  # Find Next works without the bar, but has nowhere else to say so.
            self.show()
            self._recount()

    def _replacer(self) -> Callable[[int, int], str]:
        """Return a function that gives the new text for the span of a match."""
        new, text = self.replacement.text(), self._editor.text
        if not self.keep_case.isChecked():
            return lambda _start, _end: new
        cased = cache(in_case_of)
        return lambda start, end: cased(text(start, end), new)

    def replace(self) -> None:
        editor = self._editor
        if self._match_is_selected():
            editor.write(self._replacer()(*editor.selection()))
            self._recount()
        self.find_next()

    def replace_all(self) -> None:
        editor, search, edits = self._editor, self._search(), list[Edit]()
        replacer = self._replacer()
        with busy(self, "Searching") as progress:
            for found in search.all_starts():
                for start in found:
                    end = start + search.length
                    edits.append((start, end, replacer(start, end)))
                progress(edits[-1][0] if edits else 0, len(editor.mirror))
        if editor.replace(edits, "Replacing"):
            self._recount_timer.stop()
            self._mark()
            self._say(f"Replaced {len(edits):,}" if edits else "Not found")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QAbstractButton):
            focused.click()
        elif self.replacement.hasFocus():
            self.replace()
        else:
            self.find_next(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
