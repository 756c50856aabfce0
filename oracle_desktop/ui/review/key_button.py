"""A button that shows the key which presses it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import literal

_Align = Qt.AlignmentFlag


class KeyButton(QPushButton):
    """It shortens its text to the width that it is given, so that its neighbours stay put."""

    def __init__(
        self, key: str, text: str, action: Callable[[], object], *, primary: bool = False
    ) -> None:
        super().__init__()
        self.key = key
        self._primary = primary
        self.setProperty("kind", "primary" if primary else "plain")
        self.setAccessibleDescription(f"Key {key}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.say(text)
        self.clicked.connect(lambda: action())

    def say(self, text: str) -> None:
        self._words = text
        self.setText(literal(text))

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 2 * Space.S - 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, option, metrics = theme.current(), QStyleOptionButton(), self.fontMetrics()
        ink, key_ink = (colours.on_accent,) * 2 if self._primary else (colours.text, colours.quiet)
        if not self.isEnabled():
            ink = key_ink = colours.edge
        self.initStyleOption(option)
        area = self.rect().adjusted(Space.S, 0, -Space.XS, 0)
        words = area.adjusted(metrics.horizontalAdvance("W") + Space.XS, 0, 0, 0)
        with QPainter(self) as painter:
            self.style().drawControl(
                QStyle.ControlElement.CE_PushButtonBevel, option, painter, self
            )
            painter.setPen(QColor(key_ink))
            painter.drawText(area, _Align.AlignVCenter, self.key)
            painter.setPen(QColor(ink))
            shortened = metrics.elidedText(self._words, Qt.TextElideMode.ElideRight, words.width())
            painter.drawText(words, _Align.AlignVCenter, shortened)
