"""Finds what a click at a place on the screen would press."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

_SPOT = 28
"""The side, in pixels, of the square that the pointer must stay in where the exact place counts."""


class Target(NamedTuple):
    widget: QWidget
    area: QRect
    """On the screen."""
    text: str
    """What it says. A suggestion can become another word while the pointer rests on it."""


def is_in_popup(widget: QWidget) -> bool:
    return widget.window().windowType() == Qt.WindowType.Popup


def target_at(place: QPoint, *, in_text: bool) -> Target | None:
    """Return the control at `place`. The page is for resting the pointer, unless `in_text`."""
    widget, modal = QApplication.widgetAt(place), QApplication.activeModalWidget()
    if widget is None or not widget.isEnabled():
        return None
    if modal and widget.window() is not modal and not is_in_popup(widget):
        return None
    area, text = _part(widget, widget.mapFromGlobal(place), in_text)
    if (area := area & widget.rect()).isEmpty():
        return None
    return Target(widget, QRect(widget.mapToGlobal(area.topLeft()), area.size()), text)


def _part(widget: QWidget, place: QPoint, in_text: bool) -> tuple[QRect, str]:
    spot, parent = QRect(0, 0, _SPOT, _SPOT), widget.parentWidget()
    spot.moveCenter(place)
    match widget:
        case QAbstractButton():
            return widget.rect(), widget.text()
        case QMenuBar() if QApplication.activePopupWidget():
            return QRect(), ""  # Pointing is enough to open its other menus.
        case QMenu() | QMenuBar():
            action = widget.actionAt(place)
            if action and action.isEnabled() and not action.isSeparator():
                return widget.actionGeometry(action), action.text()
        case QTabBar():
            return widget.tabRect(widget.tabAt(place)), ""
        case QLineEdit() if in_text:
            return spot, ""
        case QComboBox():
            return widget.rect(), ""
        case QLineEdit():
            return QRect() if widget.hasFocus() else widget.rect(), ""
        case QAbstractSlider() | QAbstractSpinBox():
            return spot, ""
    match parent:  # Lists and pages are pointed at through their viewport.
        case QHeaderView():
            return spot, ""
        case QAbstractItemView() if widget is parent.viewport():
            index = parent.indexAt(place)
            return parent.visualRect(index), str(index.data())
        case QPlainTextEdit() | QTextEdit() if widget is parent.viewport():
            is_field = isinstance(widget.window(), QDialog) and not parent.isReadOnly()
            if in_text or (is_field and not parent.hasFocus()):
                return spot, ""
    return QRect(), ""


def is_text(target: Target) -> bool:
    return isinstance(target.widget, QLineEdit) or isinstance(
        target.widget.parentWidget(), QPlainTextEdit | QTextEdit
    )
