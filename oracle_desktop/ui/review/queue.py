"""The page of the review on which the user answers: the card, the commands, and what is to come."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    Qt,
    QTimer,
    Signal,
    Slot,
)
from PySide6.QtCore import QPersistentModelIndex as Persistent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView, QSizePolicy, QWidget

from oracle_desktop.ui.common import icons
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import column, configured, row
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.review.card import Card
from oracle_desktop.ui.review.key_button import KeyButton
from oracle_desktop.ui.review.labels import change_label, is_respelling
from oracle_desktop.ui.review.review import Pending, Review

_Key, _Modifier, _Role = Qt.Key, Qt.KeyboardModifier, Qt.ItemDataRole
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_KEYS = (
    "Enter accepts, 1 to 5 choose, T types your own, S skips, C changes all, "
    "W adds to My Words, A accepts all confident, B goes back, Esc closes."
)
_AFTER_TYPING = 200
"""Milliseconds after an edit at which the card reads its sentence again."""


class _Rows(QAbstractListModel):
    """Describes only the rows that are on screen."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[Pending] = []
        self.review: Review | None = None

    def show(self, review: Review | None) -> None:
        self.beginResetModel()
        self.review, self.items = review, list(review.pending) if review else []
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | Persistent = QModelIndex()) -> int:  # noqa: B008
        return len(self.items)

    def data(self, index: QModelIndex | Persistent, role: int = _Role.DisplayRole) -> object:
        item = self.items[index.row()]
        found = item.correction
        if role == _Role.DisplayRole:
            return change_label(found.original, found.alternatives[0])
        if role == _Role.DecorationRole:
            return icons.icon("check" if found.applied else "info")
        if role == _Role.ToolTipRole:
            return "Confident" if found.applied else "For you to judge"
        if role == _Role.AccessibleTextRole and self.review:
            before, after = self.review.sentence(item, 60)
            choices = ", ".join(f"{n} {new}" for n, new in enumerate(found.alternatives, 1))
            return f"{before}{found.original}{after}. {found.original}: {choices}. {found.reason}"
        return None


class Queue(QWidget):
    visited = Signal()
    """The caret was put at a correction, where suggestions would only hide the text."""

    def __init__(self, add_word: Callable[[str], object]) -> None:
        super().__init__()
        self._add_word = add_word
        self._rows = _Rows(self)
        self._undoing = False
        self.card = Card()
        self.skip = KeyButton("S", "Skip", self._skip)
        self.change_all = KeyButton("C", "Change All", self._change_all)
        self.add = KeyButton("W", "Add to My Words", self._add)
        self.back = KeyButton("B", "Back", self.go_back)
        self.confident = KeyButton("A", "", self.accept_confident)
        self.list = configured(
            QListView(uniformItemSizes=True),
            accessibleName="Corrections",
            accessibleDescription=_KEYS,
            iconSize=icons.ICON_SIZE,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            minimumHeight=2 * self.fontMetrics().height(),
        )
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.list.setModel(self._rows)
        self.list.selectionModel().currentChanged.connect(self._visit)
        self.list.installEventFilter(self)
        self.card.chosen.connect(self._accept)
        self._after_typing = QTimer(self, singleShot=True, interval=_AFTER_TYPING)
        self._after_typing.timeout.connect(self._present)
        commands = column(
            row(self.skip, self.change_all, gap=Space.XS),
            row(self.back, self.add, gap=Space.XS),
            self.confident,
            gap=Space.XS,
        )
        self.setLayout(layout := column(self.card, commands, self.list))
        layout.setStretch(2, 1)
        self.setFocusProxy(self.list)

    @property
    def current(self) -> Pending | None:
        place, items = self.list.currentIndex().row(), self._rows.items
        return items[place] if 0 <= place < len(items) else None

    def follow(self, review: Review | None) -> None:
        if old := self._rows.review:
            old.editor.marks.set(Kind.CURRENT)
            old.editor.edited.disconnect(self._note_edit)
            old.changed.disconnect(self._refill)
        self.card.clear()
        self._rows.show(review)
        if review:
            review.changed.connect(self._refill)
            review.editor.edited.connect(self._note_edit)

    @Slot()
    def _note_edit(self) -> None:
        self._after_typing.start()

    @Slot(object)
    def _refill(self, restored: Pending | None) -> None:
        """Go to a correction that came back, or else to the next one from where the user was."""
        target = restored or self.current
        self._rows.show(self._rows.review)
        items, reached = self._rows.items, target.correction.start if target else 0
        place = next((at for at, item in enumerate(items) if item.correction.start >= reached), 0)
        self._undoing = restored is not None
        self.list.setCurrentIndex(self._rows.index(place))
        self._undoing = False
        if not items:
            self._present()

    @Slot()
    def _visit(self) -> None:
        review, item = self._rows.review, self.current
        span = review.span(item) if review and item else None
        # In the middle of an undo the page is not laid out yet, and Qt moves the caret itself.
        if review and span and not (self._undoing or review.editor.hasFocus()):
            review.editor.move_to(span[1])
            self.visited.emit()
        self._present()

    @Slot()
    def _present(self) -> None:
        review, item = self._rows.review, self.current
        if not review:
            return
        span = review.span(item) if item else None
        review.editor.marks.set(Kind.CURRENT, [span] if span else [])
        if not item:
            self.card.clear()
            return
        found, alike = item.correction, len(review.alike(item))
        self.card.present(found, partial(review.sentence, item), lapsed=not span)
        confident = sum(other.correction.applied for other in review.pending)
        self.confident.say(f"Accept All Confident ({confident:,})")
        self.confident.setEnabled(confident > 0)
        self.change_all.say(f"Change All ({alike:,})" if alike > 1 else "Change All")
        self.change_all.setEnabled(bool(span) and alike > 1)
        self.add.setEnabled(bool(span) and is_respelling(found.original, found.alternatives[0]))
        self.back.setEnabled(review.can_go_back)

    def _answer(self, act: Callable[[Review, Pending], object]) -> None:
        if (review := self._rows.review) and (item := self.current):
            self.list.setFocus()
            act(review, item)

    @Slot(str)
    def _accept(self, chosen: str) -> None:
        self._answer(lambda review, item: review.accept(item, chosen))

    def _change_all(self) -> None:
        self._answer(lambda review, item: review.accept(item, self.card.answer, everywhere=True))

    def _skip(self) -> None:
        self._answer(lambda review, item: review.skip([item]))

    def _add(self) -> None:
        if item := self.current:
            self._add_word(item.correction.original)
        self._answer(lambda review, item: review.skip(review.alike(item)))

    def accept_confident(self) -> None:
        self._answer(lambda review, _: review.accept_confident())

    def go_back(self) -> None:
        if review := self._rows.review:
            review.go_back()
            self._visit()

    def _take_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier):
            return False
        if key in _ENTER and event.modifiers() & _Modifier.ShiftModifier:
            self._change_all()
        elif key in _ENTER:
            self._accept(self.card.answer)
        elif key == _Key.Key_Escape and self.card.own.hasFocus():
            self.card.own.clear()
            self.list.setFocus()
        elif key == _Key.Key_T:
            self.card.type_own()
        elif button := self._buttons().get(key):
            button.click()
        else:
            return False
        return True

    def _buttons(self) -> dict[int, KeyButton]:
        keyed = {ord(button.key): button for button in self.findChildren(KeyButton)}
        return keyed | {_Key.Key_Delete: self.skip, _Key.Key_Backspace: self.back}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the keys that a button or the field has no use for."""
        event.setAccepted(self._take_key(event))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take keys before the list does, which would search by them."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        event.setAccepted(self._take_key(event))  # If not, it goes on to the panel.
        return event.isAccepted() or event.text().isalpha()
