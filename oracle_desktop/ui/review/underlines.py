"""Underlines the garbled words that are on screen, and offers corrections in the context menu."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from oracle_desktop import Cleanup
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.editor.mirror import Positions
from oracle_desktop.ui.review.labels import choice_label
from oracle_desktop.ui.review.review import Pending, Review, below_code
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

_DELAY = 350
_CONTEXT = 200


class Underlines(QObject):
    def __init__(self, editor: Editor, engine: Engine, preferences: Preferences) -> None:
        super().__init__(editor)
        self._editor = editor
        self._engine = engine
        self._preferences = preferences
        self._number = 0
        self._edited_at = -1
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._check)
        editor.edited.connect(self._note_edit)
        bar = editor.verticalScrollBar()
        for signal in (
            editor.cursorPositionChanged,
            bar.valueChanged,
            bar.rangeChanged,
            engine.profile_changed,
            preferences.changed,
        ):
            signal.connect(self._soon)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self.show_menu)

    @Slot(int, int, int)
    def _note_edit(self, start: int, _: int, added: int) -> None:
        self._edited_at = start + added if added <= 1 else -1
        self._number += 1
        self._soon()

    @Slot()
    def _soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _check(self) -> None:
        editor = self._editor
        if not (self._preferences.now.underline and len(editor.mirror)):
            editor.marks.set(Kind.GARBLED)
            return
        first, last = editor.visible_span()
        start, end = editor.whole_words(first - _CONTEXT, last + _CONTEXT)
        start = below_code(editor, start, end)
        text = editor.text(start, end)
        draw = partial(self._draw, self._number, Positions(text, start))
        self._engine.run(Lane.KEYS, lambda oracle, _: oracle.garbled(text), draw, owner=self)

    def _draw(self, number: int, positions: Positions, spans: list[tuple[int, int]]) -> None:
        if number != self._number:
            return
        editor, words = self._editor, []
        caret = editor.textCursor().position()
        for start, end in (map(positions.to_qt, span) for span in spans):
            if not (caret == self._edited_at and start < caret <= end):  # Still being typed.
                words.append((start, end))
        editor.marks.set(Kind.GARBLED, words)

    @Slot(QPoint)
    def show_menu(self, point: QPoint) -> None:
        editor = self._editor
        menu = editor.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        position = editor.cursorForPosition(point).position()
        if word := editor.marks.at(Kind.GARBLED, position):
            self._offer(menu, *word.span)
        menu.popup(editor.viewport().mapToGlobal(point))

    def _offer(self, menu: QMenu, start: int, end: int) -> None:
        """Add the word's entries now, and its corrections when they come."""
        editor, word = self._editor, self._editor.text(start, end)
        waiting, add = (
            QAction("Looking for corrections…", menu, enabled=False),
            QAction("Add to &My Words", menu),
        )
        add.triggered.connect(
            lambda: self._engine.change_profile(lambda oracle: oracle.profile.add_word(word))
        )
        first = menu.actions()[0]
        menu.insertActions(first, [waiting, add])
        menu.insertSeparator(first)
        span = editor.whole_words(start - _CONTEXT, end + _CONTEXT)
        review = Review(editor, *span, self._engine.remember)
        review.setParent(menu)
        text = review.text

        def fill(cleanup: Cleanup) -> None:
            review.receive(cleanup.corrections)
            waiting.setText("No corrections")
            for item in review.pending:
                if (found := review.span(item)) and found[0] < end and start < found[1]:
                    waiting.setVisible(False)
                    for new in item.correction.alternatives:
                        action = QAction(literal(choice_label(item.correction.original, new)), menu)
                        action.triggered.connect(partial(take, item, new))
                        menu.insertAction(waiting, action)

        def take(item: Pending, new: str, _checked: bool = False) -> None:
            review.accept(item, new)

        self._engine.run(Lane.KEYS, lambda oracle, _: oracle.clean(text), fill, owner=menu)
