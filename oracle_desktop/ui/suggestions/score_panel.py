"""Shows why words are suggested: their scores, the history that matched, and each model's share."""

import time
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from oracle_desktop import Explanation
from oracle_desktop.predict.backoff import METHODS
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    EmptyState,
    Panel,
    column,
    configured,
    holding,
    label,
    row,
)
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

_COLUMNS = ("Word", "Score", "History", "Back", "Models")
_SCORE, _MODELS = 1, 4
_BAR_HEIGHT = 3
_PATIENCE = 0.25
"""Seconds for which the context model is awaited. The underlines share this lane."""
_LEGEND = (
    "Scores are out of 100. Back is how many words of history were dropped to find a match. "
    "Click a word to insert it."
)
_NAMES = {
    "<p>": "¶",
    "<unk>": "(unknown)",
    "<num>": "(number)",
    "<dot>": ".",
    "<q>": "“",
    "</q>": "”",
    "<dash>": "–",
    "<sym>": "(symbol)",
}


class _Bars(QStyledItemDelegate):
    """Underlines a score with a bar as long as its share of the best."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        bar = QRectF(option.rect).adjusted(Space.S, 0, -Space.XS, -1)
        bar.setTop(bar.bottom() - _BAR_HEIGHT)
        bar.setWidth(bar.width() * index.data(Qt.ItemDataRole.UserRole))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.current().accent))
        painter.drawRoundedRect(bar, _BAR_HEIGHT / 2, _BAR_HEIGHT / 2)
        painter.restore()


class ScorePanel(Panel):
    chosen = Signal(str)

    def __init__(self, engine: Engine, editor: Callable[[], Editor], parent: QWidget) -> None:
        super().__init__("Scores", parent)
        self._engine = engine
        self._editor = editor
        self._asked, self._shown = 0, -1
        self.phrase = configured(
            QLineEdit(placeholderText="At the caret, or type any phrase", clearButtonEnabled=True),
            accessibleName="Phrase",
        )
        self.method = configured(QComboBox(), accessibleName="Backoff method")
        self.method.addItems(METHODS)
        self.count = configured(
            QSpinBox(minimum=1, maximum=100, value=12, prefix="Top "),
            accessibleName="Number of words",
        )
        self.table = configured(
            QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True, accessibleName="Scores"
        )
        self.table.setHeaderLabels(_COLUMNS)
        self.table.header().setSectionResizeMode(_MODELS, QHeaderView.ResizeMode.Stretch)
        self.table.setItemDelegateForColumn(_SCORE, _Bars(self))
        self._empty = EmptyState("scores", "No word fits", "No model knows one that begins so.")
        self._empty.hide()
        legend = label(_LEGEND, wrap=True, quiet=True, kind="caption")
        controls = self.phrase, row(self.method, self.count)
        body = column(*controls, self.table, self._empty, legend, margin=Space.M)
        for widget in (self.table, self._empty):
            body.setStretchFactor(widget, 1)
        self.setWidget(holding(body))
        self._timer = QTimer(self, singleShot=True, interval=120)
        self._timer.timeout.connect(self._ask)
        for signal in (
            self.phrase.textChanged,
            self.method.currentIndexChanged,
            self.count.valueChanged,
        ):
            signal.connect(self.refresh)
        self.table.itemClicked.connect(self._choose)
        self.table.itemActivated.connect(self._choose)

    def toggle(self) -> None:
        self.setVisible(self.isHidden())
        self.raise_()
        self._editor().setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        self._asked += 1
        if self.isVisible():
            self._timer.start()

    @Slot()
    def _ask(self) -> None:
        number, text = self._asked, self.phrase.text() or self._editor().before_caret()
        count, method = self.count.value(), self.method.currentText()
        self._engine.run(
            Lane.KEYS,
            lambda oracle, _: oracle.explain(
                text, count, method, deadline=time.monotonic() + _PATIENCE
            ),
            lambda found: self._show(number, found),
        )

    def _show(self, number: int, found: list[Explanation]) -> None:
        if number != self._asked:
            return
        self._shown = number
        self.table.clear()
        self.table.setVisible(bool(found))
        self._empty.setVisible(not found)
        for item in found:
            history = (
                " ".join(_NAMES.get(token, token) for token in item.history.split()) or "(none)"
            )
            cells = [
                item.text,
                f"{100 * item.probability:.1f}",
                history,
                str(item.backed_off),
                item.sources,
            ]
            line = QTreeWidgetItem(self.table, cells)
            line.setToolTip(_MODELS, item.sources)
            line.setData(_SCORE, Qt.ItemDataRole.UserRole, item.probability / found[0].probability)
        for place in range(_MODELS):
            self.table.resizeColumnToContents(place)

    @Slot(QTreeWidgetItem)
    def _choose(self, item: QTreeWidgetItem) -> None:
        if self._shown == self._asked:
            self.chosen.emit(item.text(0))
