"""The row of numbered suggestions: beside the caret, or docked below the page."""

import html

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from oracle_desktop import Suggestion
from oracle_desktop.ui.common.widgets import configured

_EDGE = 4
_PADDING = 10
_DOCKED_HEIGHT = 56
_LONGEST = 32


class Chip(QAbstractButton):
    """One suggestion. Its text is painted as it is, so "&" and "<" mean nothing."""

    def __init__(self, number: int, bar: "SuggestionBar") -> None:
        super().__init__(bar)
        self.number, self.word, self._bar = number, "", bar
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def offer(self, suggestion: Suggestion) -> None:
        word = " ".join(suggestion.text.split())
        self.word = word if len(word) <= _LONGEST else word[:_LONGEST] + "…"
        self.setText(self.word.replace("&", "&&"))
        self.setAccessibleName(f"Suggestion {self.number}: {word}")
        self.setToolTip(
            f"<p style='white-space:pre-wrap'>{html.escape(suggestion.text)}</p>"
            * suggestion.snippet
        )
        self.update()

    def natural_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.word) + self._number_width() + 2 * _PADDING

    def _number_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0") + 4

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, metrics = self.palette(), self.fontMetrics()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.number == 1:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(palette.alternateBase())
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 6, 6)
            left = max(_PADDING // 2, (self.width() - self.natural_width()) // 2 + _PADDING)
            area = self.rect().adjusted(left + self._number_width(), 0, -2, 0)
            word = metrics.elidedText(self.word, Qt.TextElideMode.ElideMiddle, area.width() + 1)
            painter.setPen(palette.text().color())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, word)
            small = QFont(self.font())
            small.setPointSizeF(small.pointSizeF() * 0.75)
            painter.setFont(small)
            painter.setPen(palette.link().color())
            painter.drawText(
                self.rect().adjusted(left, 1, 0, 0), Qt.AlignmentFlag.AlignVCenter, str(self.number)
            )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._bar.menu_requested.emit(self.number - 1, event.globalPos())


class SuggestionBar(QWidget):
    """A child widget that never takes focus: a popup window would break dead keys."""

    chosen = Signal(int)
    menu_requested = Signal(int, QPoint)

    def __init__(self, parent: QWidget, *, docked: bool) -> None:
        super().__init__(parent)
        configured(self, accessibleName="Suggestions")
        self.docked = docked
        self.slots = 5
        self.chips = [Chip(number, self) for number in range(1, 10)]
        self._count = 0
        self._targets: list[QRectF] = []
        for place, chip in enumerate(self.chips):
            chip.clicked.connect(lambda _=False, place=place: self.chosen.emit(place))
            chip.hide()
        self.hide()

    @property
    def words(self) -> list[str]:
        return [chip.word for chip in self.chips if chip.isVisible()]

    def offer(self, suggestions: list[Suggestion]) -> None:
        self._count = len(suggestions)
        for chip, suggestion in zip(self.chips, suggestions, strict=False):
            chip.offer(suggestion)
        if self.docked:
            self._arrange_docked()

    def follow(self, line: QRect, page: QRect) -> None:
        """Sit under the start of `line`, or over it where there is no room, and inside `page`."""
        widths = [chip.natural_width() for chip in self.chips[: self._count]]
        while len(widths) > 1 and sum(widths) + 4 * _EDGE > page.width():
            widths.pop()
        height = self.fontMetrics().height() + 6
        self._arrange(widths, height, 0)
        area = QRect(
            line.left() - _PADDING - _EDGE,
            line.bottom() + 5,
            sum(widths) + 2 * _EDGE,
            height + 2 * _EDGE,
        )
        if area.bottom() > page.bottom():
            area.moveBottom(line.top() - 5)
        area.moveLeft(
            max(page.left() + _EDGE, min(area.left(), page.right() - area.width() - _EDGE))
        )
        self.setGeometry(area)
        self.setVisible(bool(widths) and page.contains(line.center()))

    def _arrange_docked(self) -> None:
        """Give each place the same target every time, whatever its word."""
        height = max(_DOCKED_HEIGHT, 2 * self.fontMetrics().height())
        self.setFixedHeight(height + 2 * _EDGE)
        width = (self.width() - _EDGE) // self.slots - _EDGE
        self._targets = [
            QRectF(_EDGE + place * (width + _EDGE), _EDGE, width, height)
            for place in range(self.slots)
        ]
        self.update()
        self._arrange([width] * self._count, height, _EDGE)

    def _arrange(self, widths: list[int], height: int, gap: int) -> None:
        left = _EDGE
        for place, chip in enumerate(self.chips):
            if place < len(widths):
                chip.setGeometry(left, _EDGE, widths[place], height)
                left += widths[place] + gap
            chip.setVisible(place < len(widths))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.docked:
            self._arrange_docked()

    def changeEvent(self, event: QEvent) -> None:
        if self.docked and event.type() == QEvent.Type.FontChange:
            self._arrange_docked()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base() if self.docked else self.palette().window())
            for outline in self._targets if self.docked else [QRectF(self.rect())]:
                painter.drawRoundedRect(outline.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
