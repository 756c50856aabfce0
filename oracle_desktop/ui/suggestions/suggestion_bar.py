"""The row of numbered suggestions: beside the caret, or docked below the page."""

import html

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from oracle_desktop import Suggestion
from oracle_desktop.text.editing.endings import ENDINGS, Inflection
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.theme import RADIUS, Space
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.suggestions.keys import NUMBERS

FIRST_ENDING = NUMBERS - len(ENDINGS)
"""Each ending always has the same number, and they take the last ones."""

_EDGE, _PADDING = int(Space.XS), int(Space.S)
_DOCKED_HEIGHT, _STACKED_HEIGHT = 56, 44
_DOCKED_ENDING = 0.42
"""The width of a docked ending, as a share of a word's."""
_NARROWEST = 4.5
"""The least width of a docked word, in heights of a line. Below it the bar takes two rows."""
_LONGEST = 32
_NUMBER_SIZE, _SMALLEST = 0.72, 0.65
"""The size of a number, and the least of a word, as shares of the font's."""


def ending_place(ending: str) -> int:
    return FIRST_ENDING + ENDINGS.index(ending)


def _label(ending: str) -> str:
    return "’s" if ending == "'s" else f"-{ending}"


def _outline(area: QRect) -> QRectF:
    return QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5)


class Chip(QAbstractButton):
    """One suggestion. Its text is painted as it is, so "&" and "<" mean nothing."""

    def __init__(self, place: int, bar: "SuggestionBar") -> None:
        super().__init__(bar)
        self.number, self._bar = place + 1, bar
        self.word = ""
        """What it shows, or "" while it offers nothing."""
        self._whole = ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: bar.chosen.emit(place))
        self.hide()

    def offer(self, whole: str, *, shown: str = "", tip: bool = False) -> None:
        words = " ".join(whole.split())
        self.word = shown or (words if len(words) <= _LONGEST else words[:_LONGEST] + "…")
        if whole != self._whole:
            self._whole = whole
            self.setText(literal(words if shown else self.word))
            self.setAccessibleName(f"Suggestion {self.number}: {words}")
        self.setToolTip(f"<p style='white-space:pre-wrap'>{html.escape(whole)}</p>" if tip else "")
        self.update()

    def natural_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.word) + self._number_width() + 2 * _PADDING

    def _number_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0") + 2

    def _fitting(self) -> tuple[QFont, int]:
        """Return the word's font and the number's width. To fit, one shrinks and the other goes."""
        width, number = self.fontMetrics().horizontalAdvance(self.word) + 1, self._number_width()
        room = self.width() - 2 * _EDGE
        if width * _SMALLEST > room - number:
            number = 0
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * max(_SMALLEST, min(1, (room - number) / width)))
        return font, number

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, (font, number) = theme.current(), self._fitting()
        metrics, middle = QFontMetrics(font), Qt.AlignmentFlag.AlignVCenter
        word = metrics.elidedText(self.word, Qt.TextElideMode.ElideMiddle, self.width() - number)
        area = self.rect()
        area.setLeft((self.width() - metrics.horizontalAdvance(word) - number) // 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.number == 1:
                painter.setPen(QColor(colours.accent if self.underMouse() else colours.tint))
                painter.setBrush(QColor(colours.tint))
                radius = RADIUS if self._bar.docked else RADIUS - 2
                painter.drawRoundedRect(_outline(self.rect()), radius, radius)
            painter.setFont(font)
            painter.setPen(QColor(colours.text))
            painter.drawText(area.translated(number, 0), middle, word)
            if number:
                font.setPointSizeF(self.font().pointSizeF() * _NUMBER_SIZE)
                painter.setFont(font)
                painter.setPen(QColor(colours.accent if self.number == 1 else colours.quiet))
                painter.drawText(area.translated(0, 1), middle, str(self.number))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._bar.pointed.emit(self._whole)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._bar.menu_requested.emit(self.number - 1, event.globalPos())


class SuggestionBar(QWidget):
    """A child widget that never takes focus: a popup window would break dead keys."""

    chosen = Signal(int)
    pointed = Signal(str)
    """The pointer has come to this suggestion."""
    menu_requested = Signal(int, QPoint)

    def __init__(self, parent: QWidget, *, docked: bool) -> None:
        super().__init__(parent)
        self.setAccessibleName("Suggestions")
        self.docked = docked
        self.chips = [Chip(place, self) for place in range(NUMBERS)]
        self.ending_chips = [Chip(ending_place(ending), self) for ending in ENDINGS]
        self._slots, self._has_endings = 1, False
        self._targets: list[Chip] = []
        """Those that have a place of their own while docked, also when they offer nothing."""
        self._divider = 0
        """Where the endings begin beside the caret, or 0."""
        self.hide()

    @property
    def words(self) -> list[str]:
        return [chip.word for chip in self.chips if chip.isVisible()]

    def offer(
        self,
        suggestions: list[Suggestion],
        endings: list[Inflection],
        slots: int,
        has_endings: bool,
    ) -> None:
        """Show these. Docked, there are targets for `slots` words and perhaps for the endings."""
        self._slots, self._has_endings = slots, has_endings
        for chip in (*self.chips, *self.ending_chips):
            chip.word = ""
        for chip, suggestion in zip(self.chips, suggestions, strict=False):
            chip.offer(suggestion.text, tip=suggestion.snippet)
        for ending, word in endings:
            regular = word.lower().replace("’", "'").endswith(ending)
            chip = self.ending_chips[ENDINGS.index(ending)]
            chip.offer(word, shown=_label(ending) if regular else word, tip=True)
        if self.docked:
            self._arrange_docked()

    def follow(self, line: QRect, page: QRect) -> None:
        """Sit under the start of `line`, or over it where there is no room, and inside `page`."""
        words, endings = ([c for c in group if c.word] for group in (self.chips, self.ending_chips))
        widths = {chip: chip.natural_width() for chip in words + endings}
        while len(widths) > 1 and sum(widths.values()) + 5 * _EDGE > page.width():
            widths.popitem()
        left, height, self._divider = _EDGE, self.fontMetrics().height() + 6, 0
        for chip, width in widths.items():
            if words and chip in endings[:1]:
                self._divider, left = left + _EDGE // 2, left + _EDGE
            chip.setGeometry(left, _EDGE, width, height)
            left += width
        for chip in (*self.chips, *self.ending_chips):
            chip.setVisible(chip in widths)
        area = QRect(
            line.left() - _PADDING - _EDGE, line.bottom() + 5, left + _EDGE, height + 2 * _EDGE
        )
        if area.bottom() > page.bottom():
            area.moveBottom(line.top() - 5)
        area.moveLeft(
            max(page.left() + _EDGE, min(area.left(), page.right() - area.width() - _EDGE))
        )
        self.setGeometry(area)
        self.setVisible(bool(widths) and page.contains(line.center()))
        self.update()

    def _arrange_docked(self) -> None:
        """Give each place the same target every time, whatever its word."""
        shares = dict.fromkeys(self.chips[: self._slots], 1.0)
        shares |= dict.fromkeys(self.ending_chips if self._has_endings else [], _DOCKED_ENDING)
        self._targets, line = list(shares), self.fontMetrics().height()
        rows, height = [self._targets], max(_DOCKED_HEIGHT, 2 * line)
        if self.width() < sum(shares.values()) * _NARROWEST * line and len(shares) > 1:
            cut = min(self._slots, round(sum(shares.values()) / 2))
            rows, height = (
                [self._targets[:cut], self._targets[cut:]],
                max(_STACKED_HEIGHT, 3 * line // 2),
            )
        self.setFixedHeight(len(rows) * (height + _EDGE) + _EDGE)
        for number, chips in enumerate(rows):
            unit, left = (self.width() - _EDGE) / sum(shares[chip] for chip in chips), 0.0
            for chip in chips:
                top, width = _EDGE + number * (height + _EDGE), unit * shares[chip]
                chip.setGeometry(round(left) + _EDGE, top, round(width) - _EDGE, height)
                left += width
        for chip in (*self.chips, *self.ending_chips):
            chip.setVisible(chip in shares and bool(chip.word))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.docked:
            self._arrange_docked()

    def changeEvent(self, event: QEvent) -> None:
        if self.docked and event.type() == QEvent.Type.FontChange:
            self._arrange_docked()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.line))
            if not self.docked:
                painter.setBrush(QColor(colours.window))
                painter.drawRoundedRect(_outline(self.rect()), RADIUS, RADIUS)
            if self._divider:
                height = self.height() - 2 * _PADDING
                painter.fillRect(self._divider, _PADDING, 1, height, QColor(colours.edge))
            for chip in self._targets:
                painter.setBrush(QColor(colours.page if chip.word else colours.window))
                painter.drawRoundedRect(_outline(chip.geometry()), RADIUS, RADIUS)
            painter.setPen(QColor(colours.edge))
            for chip, ending in zip(self.ending_chips, ENDINGS, strict=True):
                if chip in self._targets and not chip.word:
                    painter.drawText(chip.geometry(), Qt.AlignmentFlag.AlignCenter, _label(ending))
