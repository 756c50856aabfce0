"""The controls of the Settings dialog. Each shows a value, and signals the one that the user sets.

All can be worked with single clicks on large targets: none needs a drag or a key.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QRadioButton,
    QWidget,
)

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import button, configured, icon_button, label, row


class Control(QWidget):
    chosen = Signal(object)

    def _hold(self, name: str, main: QWidget, *items: QWidget) -> None:
        """Lay out `items`, or else `main` alone. `main` takes the focus, and is called `name`."""
        main.setAccessibleName(name)
        self.setFocusProxy(main)
        self.setLayout(row(*(items or [main]), gap=Space.XS))

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


class _Toggle(QCheckBox):
    def sizeHint(self) -> QSize:
        return QSize(48, 30)

    def hitButton(self, place: QPoint) -> bool:
        return self.rect().contains(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, on = theme.current(), self.isChecked() and self.isEnabled()
        track = QRectF(0, 0, 38, 20)
        track.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colours.accent), 2))
                painter.drawRoundedRect(track.adjusted(-3, -3, 3, 3), 13, 13)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            ink = QColor(colours.edge)
            painter.setPen(QColor(colours.accent) if on else ink)
            painter.setBrush(QColor(colours.accent if on else colours.page))
            painter.drawRoundedRect(track, 10, 10)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.on_accent) if on else ink)
            painter.drawEllipse(track.center() + QPointF(9 if on else -9, 0), 7, 7)


class Switch(Control):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._box = _Toggle()
        self._box.toggled.connect(self.chosen.emit)
        self._hold(name, self._box)

    def show_value(self, value: bool) -> None:
        self._box.setChecked(value)


class _List(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the page, and changes no setting on its way.


class Choice(Control):
    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        """`options` has the text to show for each value."""
        super().__init__()
        self._list = configured(_List(), minimumContentsLength=22, maxVisibleItems=12)
        self._list.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._list.view().setAccessibleName(name)
        for value, text in options.items():
            self._list.addItem(text, value)
        self._list.activated.connect(lambda: self.chosen.emit(self._list.currentData()))
        self._hold(name, self._list)

    def show_value(self, value: str) -> None:
        if self._list.findData(value) < 0:  # A font or a device that has gone.
            self._list.addItem(f"Not found: {value}", value)
        self._list.setCurrentIndex(self._list.findData(value))


class _Number(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Stepper(Control):
    def __init__(self, name: str, values: range, step: int, unit: str, per_unit: int) -> None:
        """The number shown is the value divided by `per_unit`: seconds, say, for milliseconds."""
        super().__init__()
        self._per_unit = per_unit
        self._number = number = _Number(decimals=int(per_unit > 1), suffix=unit)
        number.setRange(values[0] / per_unit, values[-1] / per_unit)
        number.setSingleStep(step / per_unit)
        number.setKeyboardTracking(False)
        number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        number.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        number.setFixedWidth(number.fontMetrics().horizontalAdvance("0") * 13)
        number.valueChanged.connect(lambda shown: self.chosen.emit(round(shown * per_unit)))
        less = icon_button("minus", f"{name}: less", partial(self._step, -step))
        more = icon_button("plus", f"{name}: more", partial(self._step, step))
        for each in (less, more):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Up and Down do the same.
        self._hold(name, number, less, number, more)

    def _step(self, by: int) -> None:
        self._number.setValue(self._number.value() + by / self._per_unit)

    def show_value(self, value: int) -> None:
        self._number.setValue(value / self._per_unit)


class _Swatch(QRadioButton):
    """A small page in a theme's colours. That of the desktop's theme is half light, half dark."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__()
        configured(self, accessibleName=text, toolTip=text)
        self._halves = [theme.THEMES.get(name, half) for half in (theme.LIGHT, theme.DARK)]

    def sizeHint(self) -> QSize:
        return QSize(42, 42)

    def hitButton(self, place: QPoint) -> bool:
        return self.rect().contains(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        page, now = QRectF(self.rect()).adjusted(4.5, 4.5, -4.5, -4.5), theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                painter.setPen(QPen(QColor(now.text if self.hasFocus() else now.accent), 2))
                painter.drawRoundedRect(page.adjusted(-3.5, -3.5, 3.5, 3.5), 10, 10)
            for side, colours in enumerate(self._halves):
                painter.setClipRect(side * self.width() // 2, 0, self.width() // 2, self.height())
                painter.setPen(QColor(now.edge))
                painter.setBrush(QColor(colours.page))
                painter.drawRoundedRect(page, theme.RADIUS, theme.RADIUS)
                font = self.font()
                font.setBold(colours.line == colours.text)  # High contrast.
                painter.setFont(font)
                painter.setPen(QColor(colours.text))
                painter.drawText(page, Qt.AlignmentFlag.AlignCenter, "Aa")


class Swatches(Control):
    def __init__(self, options: Mapping[str, str]) -> None:
        super().__init__()
        self._swatches = {name: _Swatch(name, text) for name, text in options.items()}
        self.setLayout(row(*self._swatches.values(), gap=Space.NONE))
        for name, swatch in self._swatches.items():
            swatch.toggled.connect(partial(self._toggled, name))

    def _toggled(self, name: str, on: bool) -> None:
        if on:
            self.chosen.emit(name)

    def show_value(self, value: str) -> None:
        self._swatches[value].setChecked(True)


class FileChoice(Control):
    def __init__(self, name: str, default: str) -> None:
        """The value is a path, or is empty for the file that `default` describes."""
        super().__init__()
        self._name, self._default, self._shown = name, default, label(quiet=True)
        self._reset = button("Reset", partial(self.chosen.emit, ""))
        choose = button("Choose…", self._choose)
        self._hold(f"Choose: {name}", choose, self._shown, choose, self._reset)

    def _choose(self) -> None:
        if path := QFileDialog.getOpenFileName(self, self._name)[0]:
            self.chosen.emit(path)

    def show_value(self, value: str) -> None:
        name = Path(value).name or self._default
        self._shown.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 130))
        self._reset.setVisible(bool(value))
