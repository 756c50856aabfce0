"""The line icons of resources/icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.style_sheet import ICONS

ICON_SIZE = QSize(18, 18)
_INK = "#7d838c"
"""The colour of every file: a grey that shows on any theme, where the style sheet uses it as is."""


@cache
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer((ICONS / f"{name}.svg").read_text("utf-8").replace(_INK, colour).encode())


def draw_icon(painter: QPainter, name: str, area: QRectF, colour: str) -> None:
    _drawing(name, colour).render(painter, area)


def icon(name: str) -> QIcon:
    """Return an icon for the present theme. Whoever keeps it asks again when the theme changes."""
    ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    return _icon(name, theme.current(), ratio)


@cache
def _icon(name: str, colours: theme.Theme, ratio: float) -> QIcon:
    made = QIcon()
    for colour, mode, state in (
        (colours.quiet, QIcon.Mode.Normal, QIcon.State.Off),
        (colours.accent, QIcon.Mode.Normal, QIcon.State.On),
        (colours.accent, QIcon.Mode.Selected, QIcon.State.Off),
    ):
        pixmap = QPixmap(ICON_SIZE * ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, name, QRectF(pixmap.rect()), colour)
        made.addPixmap(pixmap, mode, state)
    return made


class Picture(QWidget):
    """An icon that only decorates."""

    def __init__(self, name: str, size: int = ICON_SIZE.width()) -> None:
        super().__init__()
        self._name = name
        self.setFixedSize(size, size)

    def show_icon(self, name: str) -> None:
        self._name = name
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, self._name, QRectF(self.rect()), theme.current().accent)
