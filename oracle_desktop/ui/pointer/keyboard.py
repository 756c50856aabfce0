"""The on-screen keyboard.

It never takes the focus. Each key sends the events of a real key to the widget that has it, so
automatic capitals and spaces, lists and undo all work as they do for a real keyboard.
"""

from functools import partial
from itertools import chain

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Slot
from PySide6.QtGui import QColor, QEnterEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget

from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.icons import draw_icon
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import configured, literal
from oracle_desktop.ui.pointer import keys
from oracle_desktop.ui.pointer.dwell import Dwell
from oracle_desktop.ui.pointer.keys import Key, Layer, Shift, Stroke, Switch

ROWS = 4
_WIDEST = 1.4
"""A letter key's width over its height. In a wider window the pointer would only travel further."""
_SMALLEST_TYPE = 11
_NEXT_SHIFT = {Shift.OFF: Shift.ONCE, Shift.ONCE: Shift.LOCKED, Shift.LOCKED: Shift.OFF}
_REPEAT_AFTER, _REPEAT_EVERY = 900, 150
"""Milliseconds. The first is long, for those who are slow to let a button go."""


class KeyButton(QAbstractButton):
    """The gap between keys is only painted, so that a click there is not lost."""

    key: Key

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        configured(self, autoRepeatDelay=_REPEAT_AFTER, autoRepeatInterval=_REPEAT_EVERY)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_key(self, key: Key, *, lit: bool) -> None:
        self.key = key
        configured(self, text=literal(key.face), accessibleName=key.name, autoRepeat=key.repeats)
        configured(self, checkable=isinstance(key.does, Switch), checked=lit)
        self.setToolTip(key.name if key.icon else "")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        # When a dialog closes over a key, Qt may never tell that key that the pointer has left.
        for other in self.window().findChildren(KeyButton):
            if other is not self and other.underMouse():
                other.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
                other.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, key = theme.current(), self.key
        writes = isinstance(key.does, Stroke) and key.does.text.isprintable() and key.does.text
        paper, ink = colours.page if writes else colours.hover, colours.text
        if not self.isEnabled():
            paper, ink = colours.window, colours.edge
        elif self.isChecked() or self.isDown():
            paper, ink = colours.accent, colours.on_accent
        elif self.underMouse():
            paper = colours.tint
        cap = QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5)
        size = min(0.44 * cap.height(), 0.58 * cap.width())
        font = self.font()
        font.setPixelSize(max(_SMALLEST_TYPE, round(size * (1 if writes else 0.62))))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.line))
            painter.setBrush(QColor(paper))
            painter.drawRoundedRect(cap, theme.RADIUS, theme.RADIUS)
            painter.setFont(font)
            painter.setPen(QColor(ink))
            side = 1.15 * size * bool(key.icon)
            left = cap.center().x() - (side + painter.fontMetrics().horizontalAdvance(key.face)) / 2
            if key.icon:
                draw_icon(
                    painter, key.icon, QRectF(left, cap.center().y() - side / 2, side, side), ink
                )
            cap.setLeft(left + side * 1.1)
            painter.drawText(cap, Qt.AlignmentFlag.AlignVCenter, key.face)


class Keyboard(QWidget):
    def __init__(self, dwell: Dwell, key_size: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("On-screen keyboard")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._dwell, self._key_size = dwell, key_size
        self._layer, self._shift = Layer.LETTERS, Shift.OFF
        self._rows = [[KeyButton(self) for _ in row] for row in keys.rows(self._layer, self._shift)]
        self.buttons = [*chain(*self._rows)]
        self._show_keys()
        for button in self.buttons:
            button.clicked.connect(partial(self._press, button))
            if button.key.does is Switch.DWELL:
                dwell.let_resume(button)
        dwell.changed.connect(self._show_keys)

    def set_key_size(self, pixels: int) -> None:
        self._key_size = pixels
        self.updateGeometry()
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(round(keys.COLUMNS * self._key_size), ROWS * self._key_size + Space.XS)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, ROWS * CHOICES["key_size"][0] + Space.XS)

    @Slot()
    def _show_keys(self) -> None:
        lit: dict[object, bool] = {
            Switch.SHIFT: self._shift is not Shift.OFF,
            Switch.DWELL: self._dwell.is_active,
            Switch.CARET: self._dwell.places_caret,
        }
        for button, key in zip(
            self.buttons, chain(*keys.rows(self._layer, self._shift)), strict=True
        ):
            button.show_key(key, lit=lit.get(key.does, False))
            button.setEnabled(key.does is not Switch.CARET or self._dwell.is_active)

    def _press(self, button: KeyButton, _checked: bool = False) -> None:
        before = self._layer, self._shift
        match button.key.does:
            case Stroke() as stroke:
                self._send(stroke)
                if self._shift is Shift.ONCE and not stroke.moves:
                    self._shift = Shift.OFF
                if stroke.text.isspace() or (
                    stroke.text.isalpha() and self._layer is Layer.ACCENTS
                ):
                    self._layer = Layer.LETTERS
            case Layer() as layer:
                self._layer = layer
            case Switch.SHIFT:
                self._shift = _NEXT_SHIFT[self._shift]
            case Switch.DWELL:
                self._dwell.toggle()
            case Switch.CARET:
                self._dwell.toggle_caret()
        if before != (self._layer, self._shift):
            self._show_keys()

    def _send(self, stroke: Stroke) -> None:
        modifiers = stroke.modifiers
        if self._shift is not Shift.OFF and stroke.moves:
            modifiers |= Qt.KeyboardModifier.ShiftModifier
        window = self.window()
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, stroke.code, modifiers, stroke.text)
            QApplication.sendEvent(window.focusWidget() or window, event)

    def _arrange(self) -> None:
        height = (self.height() - Space.XS) // ROWS
        unit = min((self.width() - Space.XS) / keys.COLUMNS, _WIDEST * self._key_size)
        for number, row in enumerate(self._rows):
            edge = (self.width() - unit * keys.COLUMNS) / 2
            for button in row:
                left = edge + unit * button.key.indent
                edge = left + unit * button.key.width
                button.setGeometry(
                    QRect(round(left), number * height, round(edge) - round(left), height)
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowBlocked, QEvent.Type.WindowUnblocked):
            self.setEnabled(event.type() == QEvent.Type.WindowUnblocked)  # Grey behind a dialog.
        return super().event(event)
