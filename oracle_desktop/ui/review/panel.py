"""Runs cleanup in the background, and lets the user go through its corrections."""

import html
from functools import partial

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
    Slot,
)
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QLabel,
    QListView,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from oracle_desktop import Cleanup, Oracle
from oracle_desktop.errors import Progress
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import Panel, button, configured, counted, label, literal, row
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.review.review import Pending, Review
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Job, Lane

_Key = Qt.Key
_Index = QModelIndex | QPersistentModelIndex
_KEYS = "Enter accepts, 1–5 choose, S skips, A accepts all confident, Esc closes."


def _visible(text: str) -> str:
    return text.replace("\n", "¶") if text else "(remove)"


class _List(QAbstractListModel):
    """Describes only the rows that are on screen."""

    review: Review | None = None

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.review.pending) if self.review else 0

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole or not self.review:
            return None
        item = self.review.pending[index.row()]
        found, (before, after) = item.correction, self.review.sentence(item, 40)
        change = f"{found.original.strip()} → {_visible(found.alternatives[0])}"
        return f"{change}{'   (confident)' * found.applied}\n{before}{found.original}{after}"


class ReviewPanel(Panel):
    found_nothing = Signal()

    def __init__(self, engine: Engine, preferences: Preferences, parent: QWidget) -> None:
        super().__init__("Dictation cleanup", parent)
        self._engine = engine
        self._preferences = preferences
        self._job: Job | None = None
        self._revision = 0
        self._model = _List(self)
        self.summary = label(wrap=True)
        self._progress = QProgressBar(textVisible=False)
        self._cancel = button("Cancel", self.close)
        self.sentence = configured(
            QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText), objectName="card"
        )
        self.choices = [button("", partial(self.accept, place)) for place in range(5)]
        self._skip = button("Skip", self.skip)
        self._all = button("Accept All Confident", self.accept_confident)
        self.list = configured(
            QListView(uniformItemSizes=True, spacing=3),
            accessibleName="Corrections",
            accessibleDescription=_KEYS,
        )
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(30)
        self.list.setModel(self._model)
        self.list.selectionModel().currentChanged.connect(self._present)
        self.list.installEventFilter(self)
        body = QWidget(minimumWidth=250)
        column = QVBoxLayout(body)
        column.addWidget(self.summary)
        column.addLayout(row(self._progress, self._cancel))
        # The buttons come before whatever changes in height, so they stay under the pointer.
        column.addLayout(row(self._skip, self._all))
        column.addLayout(row(*self.choices[:2]))
        column.addLayout(row(*self.choices[2:]))
        column.addWidget(self.sentence)
        column.addWidget(self.list, 1)
        column.addWidget(label(_KEYS, wrap=True, quiet=True))
        for choice in self.choices:
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(body)

    @property
    def pending(self) -> list[Pending]:
        return self._model.review.pending if self._model.review else []

    def begin(self, document: Document) -> None:
        """Clean the selection, or the whole document."""
        self._end()
        cursor, settings = document.textCursor(), self._preferences.now
        span = (0, len(document.mirror))
        if cursor.hasSelection():
            span = document.whole_words(cursor.selectionStart(), cursor.selectionEnd())
        review, (revision, confidences) = Review(document, *span), document.confidences
        text = review.text

        def work(oracle: Oracle, progress: Progress) -> Cleanup:
            return oracle.clean(
                text,
                punctuation=settings.spoken_punctuation,
                capitals=settings.capitals,
                fillers=settings.remove_fillers,
                confidences=heard,
                progress=progress,
            )

        heard = confidences if revision == document.revision and not span[0] else []
        self._model.review, self._revision = review, document.revision
        self._progress.setMaximum(0)
        self._job = self._engine.run(
            Lane.LONG, work, self._receive, progress=self._advance, ended=self._present
        )
        self._present()
        self.show()
        self.raise_()

    def _advance(self, done: int, total: int) -> None:
        self._progress.setMaximum(total if done else 0)
        self._progress.setValue(done)

    def _receive(self, cleanup: Cleanup) -> None:
        if review := self._model.review:
            self._model.beginResetModel()
            review.receive(cleanup.corrections)
            self._model.endResetModel()
            if self.pending and review.editor.revision == self._revision:  # Not in mid-sentence.
                self.list.setFocus()
            self._go_to(0)
            if not self.pending:
                self.close()
                self.found_nothing.emit()

    def _go_to(self, place: int) -> None:
        self.list.setCurrentIndex(self._model.index(min(place, len(self.pending) - 1)))
        self._present()

    def _current(self) -> Pending | None:
        place = self.list.currentIndex().row()
        return self.pending[place] if 0 <= place < len(self.pending) else None

    @Slot()
    def _present(self) -> None:
        working, item, review = (
            bool(self._job and not self._job.finished),
            self._current(),
            self._model.review,
        )
        confident = sum(other.correction.applied for other in self.pending)
        left = f"{counted(len(self.pending), 'correction')} left, {confident:,} confident."
        self.summary.setText(
            "Looking for garbled words…"
            if working
            else left
            if self.pending
            else "Nothing left to correct."
        )
        for widget in (self._progress, self._cancel):
            widget.setVisible(working)
        for part in (self.sentence, self._skip, self._all):
            part.setVisible(item is not None)
        self._all.setEnabled(confident > 0)
        alternatives = item.correction.alternatives if item else []
        for place, choice in enumerate(self.choices):
            choice.setVisible(place < len(alternatives))
            if place < len(alternatives):
                choice.setText(literal(f"{place + 1}  {_visible(alternatives[place])}"))
        if item and review:
            self._show_sentence(review, item)

    def _show_sentence(self, review: Review, item: Pending) -> None:
        colours, found = theme.current(), item.correction
        texts = (*review.sentence(item, 110), found.original, _visible(found.alternatives[0]))
        before, after, old, new = map(html.escape, texts)
        span = review.span(item)
        note = f"{min(found.confidence, 0.99):.0%} sure" if span else "You have changed this since."
        self.sentence.setText(
            f"{before}<s style='color:{colours.error}'>{old}</s> "
            f"<b style='color:{colours.accent}'>{new}</b>"
            f"{after}<br><small style='color:{colours.quiet}'>{note}</small>"
        )
        if span and not review.editor.hasFocus():
            review.editor.setTextCursor(review.editor.cursor_over(*span))

    def accept(self, place: int = 0) -> None:
        item, review = self._current(), self._model.review
        if item and review and place < len(item.correction.alternatives):
            chosen = item.correction.alternatives[place]
            if review.accept([(item, chosen)]):
                self._engine.remember(item.correction, chosen)
            self.skip()

    def skip(self) -> None:
        if item := self._current():
            self._remove({item})

    def accept_confident(self) -> None:
        if review := self._model.review:
            confident = [item for item in self.pending if item.correction.applied]
            review.accept((item, item.correction.alternatives[0]) for item in confident)
            self._remove(set(confident))

    def _remove(self, done: set[Pending]) -> None:
        place = self.list.currentIndex().row() if len(done) == 1 else 0
        self._model.beginResetModel()
        self.pending[:] = [item for item in self.pending if item not in done]
        self._model.endResetModel()
        self.list.setFocus()
        self._go_to(place)
        if not self.pending and (review := self._model.review):
            review.editor.move_to(review.editor.textCursor().position())

    def _end(self) -> None:
        if self._job:
            self._job.cancel()
        self._model.beginResetModel()
        review, self._model.review = self._model.review, None
        self._model.endResetModel()
        if review:
            review.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        if review := self._model.review:
            editor = review.editor
            if editor.isVisible() and not editor.hasFocus():
                editor.move_to(editor.textCursor().position())  # Lest the next key replace a word.
                editor.setFocus()
        self._end()
        super().closeEvent(event)

    @Slot(Document)
    def follow(self, document: Document) -> None:
        """Show the review only while its document is in front."""
        if review := self._model.review:
            self.setVisible(review.editor is document)

    @Slot(Document)
    def release(self, document: Document) -> None:
        if self._model.review and self._model.review.editor is document:
            self._end()
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        actions = {
            _Key.Key_Return: self.accept if self.pending else self.close,
            _Key.Key_Enter: self.accept,
            _Key.Key_S: self.skip,
            _Key.Key_Delete: self.skip,
            _Key.Key_A: self.accept_confident,
            _Key.Key_Escape: self.close,
            **{_Key.Key_1 + place: partial(self.accept, place) for place in range(5)},
        }
        chords = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if event.modifiers() & chords or event.key() not in actions:
            return False
        actions[event.key()]()
        return True
