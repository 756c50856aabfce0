"""How an editor looks and scrolls: its margins, line spacing, marks and ghost text."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragMoveEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.editor import paragraphs
from oracle_desktop.ui.editor.marks import Blocks, Marks, Span, line_boxes
from oracle_desktop.ui.editor.spacing import SpacedLayout

_MARGIN, _BOTTOM_MARGIN = 20, 4
_TAB_LETTERS = 4
_CELL_LETTERS = 16
_NOTCH = 120
"""What one click of a mouse wheel reports. A touchpad reports many small parts of it."""


class Page(QPlainTextEdit):
    zoomed = Signal(int)
    view_changed = Signal()
    """What is on screen has changed, by scrolling or with the size, font or theme."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._line_spacing, self._line_width = Settings.line_spacing, Settings.line_width
        self._tab_letters = _TAB_LETTERS
        self._ghost = ""
        self._wheel_turn = 0
        document = QTextDocument(self)
        self._layout = SpacedLayout(document)
        document.setDocumentLayout(self._layout)
        document.setDefaultFont(self.font())
        self.setDocument(document)
        self.marks = Marks(self)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(self.viewport().backgroundRole())
        self.setAutoFillBackground(True)
        self.setCursorWidth(2)
        self.verticalScrollBar().valueChanged.connect(self.view_changed)
        self._fit_to_font()

    def set_lines(self, spacing: int, width: int) -> None:
        """Set the lines' spacing, in percent of the font's own, and their width in letters."""
        if (spacing, width) != (self._line_spacing, self._line_width):
            self._line_spacing, self._line_width = spacing, width
            self._fit_to_font()
            self.document().setDefaultFont(self.font())  # Has Qt lay the text out afresh.
            self.ensureCursorVisible()

    def widen_tabs(self, *, for_tables: bool) -> None:
        """Where tabs part the cells of tables, wide ones line the columns up."""
        letters = _CELL_LETTERS if for_tables else _TAB_LETTERS
        if letters != self._tab_letters:
            self._tab_letters = letters
            self._fit_to_font()

    def _fit_to_font(self) -> None:
        metrics = self.fontMetrics()
        self._layout.gap = round(metrics.lineSpacing() * (self._line_spacing - 100) / 100)
        self.setTabStopDistance(self._tab_letters * metrics.horizontalAdvance("n"))
        self._set_margins()
        self.view_changed.emit()

    def _set_margins(self) -> None:
        """Keep lines short enough to read, in the middle of the window."""
        line = self._line_width * self.fontMetrics().horizontalAdvance("n")
        side = max(_MARGIN, (self.width() - line) // 2)
        if self.viewportMargins().left() != side:
            self.setViewportMargins(side, _MARGIN, side, _BOTTOM_MARGIN)

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def selection(self) -> Span:
        cursor = self.textCursor()
        return cursor.selectionStart(), cursor.selectionEnd()

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self.cursor_over(start, end))

    def move_to(self, position: int) -> None:
        self.select(position, position)

    def visible_blocks(self) -> Blocks:
        block, offset, bottom = self.firstVisibleBlock(), self.contentOffset(), self.height()
        top, blocks = offset.y(), Blocks()
        while block.isValid() and (top < bottom or not blocks):
            blocks.append((block, QPointF(offset.x(), top)))
            top += self._layout.blockBoundingRect(block).height()
            block = block.next()
        return blocks

    def visible_span(self) -> Span:
        """Return the first and last positions on screen."""
        corner = self.viewport().rect().bottomRight()
        first, last = (self.cursorForPosition(point).position() for point in (QPoint(), corner))
        return first, last

    def reveal(self, start: int, end: int) -> None:
        """Scroll a span to the top, unless all of it is on screen. The caret stays where it is."""
        first, last = self.visible_span()
        if start < first or end > last or self._is_cut_off(end):
            block = self.document().findBlock(start)
            self._layout.ensureBlockLayout(block)
            line = block.layout().lineForTextPosition(start - block.position()).lineNumber()
            self.verticalScrollBar().setValue(block.firstLineNumber() + line)

    def _is_cut_off(self, position: int) -> bool:
        line = self.cursorRect(self.cursor_over(position, position))
        return line.bottom() > self.viewport().height()

    def show_ghost(self, words: list[str]) -> int:
        """Show after the caret as many of `words` as fit on its line, and return how many."""
        room = self.viewport().width() - self.cursorRect().right() if words else 0
        while words and self.fontMetrics().horizontalAdvance(" ".join(words)) > room:
            words = words[:-1]
        if (ghost := " ".join(words)) != self._ghost:
            self._ghost = ghost
            self.viewport().update()
        return len(words)

    @property
    def ghost(self) -> str:
        return self._ghost

    def paintEvent(self, event: QPaintEvent) -> None:
        blocks = self.visible_blocks()
        with QPainter(self.viewport()) as painter:
            self._join_selected_lines(painter, blocks)
            self.marks.paint(painter, blocks)
            painter.setFont(self.font())
            painter.setPen(self.palette().text().color())
            for block, corner in blocks:
                paragraphs.draw_ending(painter, block, corner)
            if self._ghost and not self.document().isEmpty():
                caret = self.cursorRect()
                painter.setPen(self.palette().placeholderText().color())
                baseline = caret.top() + self.fontMetrics().ascent()
                painter.drawText(caret.left() + 1, baseline, self._ghost)
        super().paintEvent(event)
        if self.textCursor().hasSelection():
            with QPainter(self.viewport()) as painter:
                self.marks.paint_over_selection(painter, blocks)

    def _join_selected_lines(self, painter: QPainter, blocks: Blocks) -> None:
        """Fill the gaps between the lines of a selection, which would otherwise be striped."""
        for (upper, _), (lower, _) in pairwise(line_boxes(self.selection(), blocks)):
            left, right = max(upper.left(), lower.left()), min(upper.right(), lower.right())
            if left < right:
                gap = QRectF(QPointF(left, upper.center().y()), QPointF(right, lower.center().y()))
                painter.fillRect(gap, self.palette().highlight())

    def _on_line(self, point: QPointF) -> QPointF:
        """Move a point that is between two lines onto the nearer. Qt would find a line's end."""
        reach = self._layout.gap / 2 + 1
        for block, corner in self.visible_blocks():
            layout = block.layout()
            for line in map(layout.lineAt, range(layout.lineCount())):
                box = line.rect().translated(corner)
                if box.top() - reach <= point.y() < box.bottom() + reach:
                    return QPointF(point.x(), min(max(point.y(), box.top() + 1), box.bottom() - 1))
        return point

    def cursorForPosition(self, point: QPoint) -> QTextCursor:
        return super().cursorForPosition(self._on_line(QPointF(point)).toPoint())

    def _aimed(self, event: QMouseEvent) -> QMouseEvent:
        return QMouseEvent(
            event.type(),
            self._on_line(event.position()),
            event.scenePosition(),
            event.globalPosition(),
            event.button(),
            event.buttons(),
            event.modifiers(),
            event.source(),
            event.pointingDevice(),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._aimed(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._aimed(event) if event.buttons() else event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._aimed(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._aimed(event))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        aimed = QDragMoveEvent(
            self._on_line(event.position()).toPoint(),
            event.possibleActions(),
            event.mimeData(),
            event.buttons(),
            event.modifiers(),
        )
        aimed.setDropAction(event.dropAction())
        super().dragMoveEvent(aimed)
        event.setAccepted(aimed.isAccepted())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_margins()
        super().resizeEvent(event)
        self.view_changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()
        elif event.type() == QEvent.Type.PaletteChange:
            self.view_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        turn = event.angleDelta().y()
        if turn * self._wheel_turn < 0:  # The other way.
            self._wheel_turn = 0
        self._wheel_turn += turn
        if steps := int(self._wheel_turn / _NOTCH):
            self._wheel_turn -= steps * _NOTCH
            self.zoomed.emit(steps)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):  # Over the margins, which Qt would ignore.
            self.wheelEvent(event)
            return True
        return super().event(event)
