"""Clicks a control when the pointer has rested on it.

The pointer is looked at on a timer, so that no key pays for an event filter. A countdown starts
only when the pointer moves onto a control, never when a control comes under a resting pointer.
After a click, by dwelling or by hand, the pointer must leave that area before it counts again.
"""

import math
from typing import cast

from PySide6.QtCore import (
    QEvent,
    QMargins,
    QObject,
    QPoint,
    QRect,
    QRectF,
    Qt,
    QTimer,
    Signal,
    Slot,
)
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.pointer.targets import Target, is_in_popup, is_text, target_at

TICK = 25
"""Milliseconds. Ticks are counted, so time in which the window stood still does not count."""
_TREMOR = QMargins(6, 6, 6, 6)
"""How far the pointer may stray over an edge without having left."""
_RESUMES = "resumes_dwell"
_RING = 3


class Countdown(QWidget):
    """A line that runs around the target, and closes as the click comes. It hides no text."""

    def __init__(self, target: Target) -> None:
        window = target.widget.window()
        super().__init__(window)
        self.done = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(QRect(window.mapFromGlobal(target.area.topLeft()), target.area.size()))
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, outline = theme.current(), QPainterPath()
        outline.addRoundedRect(
            QRectF(self.rect()).adjusted(2, 2, -2, -2), theme.RADIUS, theme.RADIUS
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # The line lies on a track of page colour, so that it shows on a lit key too.
            painter.strokePath(outline, QPen(QColor(colours.page), _RING + 1))
            painter.strokePath(outline, QPen(QColor(colours.edge), 1))
            line, whole = QPen(QColor(colours.accent), _RING), math.ceil(outline.length() / _RING)
            line.setDashPattern([max(self.done * whole, 0.01), whole])  # In widths of the pen.
            painter.strokePath(outline, line)


class Dwell(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._preferences = preferences
        self.paused = False
        self.places_caret = False
        """Whether the next dwell on text is a click. Otherwise the pointer can rest there."""
        self.countdown: Countdown | None = None
        self._target: Target | None = None
        self._rested = 0
        self._entry = self._last = QPoint()
        self._spent = QRect()
        self.timer = QTimer(self, interval=TICK, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        preferences.changed.connect(self._reconfigure)
        self._reconfigure({"dwell"})

    @property
    def is_active(self) -> bool:
        return self._preferences.now.dwell and not self.paused

    def let_resume(self, button: QWidget) -> None:
        """Let `button` be dwelt on during a pause, as nothing else can."""
        button.setProperty(_RESUMES, True)

    def toggle(self) -> None:
        """Pause or resume, or switch dwelling on if it is off."""
        if self._preferences.now.dwell:
            self.paused, self.places_caret = not self.paused, False
            self.changed.emit()
        else:
            self._preferences.set(dwell=True)

    def toggle_caret(self) -> None:
        self.places_caret = not self.places_caret
        self.changed.emit()

    @Slot(object)
    def _reconfigure(self, names: set[str]) -> None:
        if "dwell" in names:
            self.paused = self.places_caret = False
            self.stop()
            if self._preferences.now.dwell:
                self._spend_at(QCursor.pos())  # The pointer may be on the switch.
                self.timer.start()
            self.changed.emit()

    def stop(self) -> None:
        self.timer.stop()
        self._aim(None)

    @Slot()
    def tick(self) -> None:
        place = QCursor.pos()
        moved, self._last = place != self._last, place
        if QApplication.mouseButtons():
            self._spend_at(place)
        if self._spent.contains(place):
            return
        self._spent, old = QRect(), self._target
        if not (new := old and self._still_there(old, place)):
            new, self._entry = self._find(place) if moved else None, place
        if new != old:
            self._aim(new)
        elif new and self.countdown:
            self._rested += TICK
            self.countdown.done = self._rested / self._preferences.now.dwell_time
            self.countdown.update()
            if self.countdown.done >= 1:
                self._click(new, place if new.area.contains(place) else self._entry)

    def _still_there(self, target: Target, place: QPoint) -> Target | None:
        """Return `target` as it now reads, unless it has moved or the pointer has left it."""
        if not (target.area + _TREMOR).contains(place):
            return None
        found = filter(None, map(self._find, (place, self._entry)))
        return next((each for each in found if each.area == target.area), None)

    def _find(self, place: QPoint) -> Target | None:
        target = target_at(place, in_text=self.places_caret)
        if target is None or (self.paused and not target.widget.property(_RESUMES)):
            return None
        owner: QObject | None = target.widget
        while owner is not None and owner is not self.parent():  # Perhaps another window's.
            owner = owner.parent()
        return target if owner else None

    def _aim(self, target: Target | None) -> None:
        if self._target and isValid(self._target.widget):
            for watched in (self._target.widget, self._target.widget.window()):
                watched.removeEventFilter(self)
        if self.countdown and isValid(self.countdown):
            self.countdown.hide()
            self.countdown.deleteLater()
        self._target, self.countdown, self._rested = target, None, 0
        if target:
            self.countdown = Countdown(target)
            for watched in (target.widget, target.widget.window()):
                watched.installEventFilter(self)

    def _spend_at(self, place: QPoint) -> None:
        if target := self._target or target_at(place, in_text=True):
            self._spent = target.area + _TREMOR
        self._aim(None)

    def _click(self, target: Target, place: QPoint) -> None:
        self._spend_at(place)
        if QApplication.activePopupWidget() and not is_in_popup(target.widget):
            while popup := QApplication.activePopupWidget():
                popup.close()
            return
        if self.places_caret and is_text(target):
            self.toggle_caret()
        window, left = target.widget.window(), Qt.MouseButton.LeftButton
        if not (is_in_popup(window) or window.isActiveWindow()):
            window.activateWindow()
        # Posted, since a click may open a dialog, and the timer must go on while that is open.
        for kind, held in (
            (QEvent.Type.MouseButtonPress, left),
            (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
        ):
            local, keys = window.mapFromGlobal(place), Qt.KeyboardModifier.NoModifier
            QApplication.postEvent(
                window.windowHandle(), QMouseEvent(kind, local, place, left, held, keys)
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:  # A tap can fall between two ticks.
            self._spend_at(QCursor.pos())
        elif event.type() == QEvent.Type.Leave and cast(QWidget, watched).isWindow():
            self._aim(None)  # Wayland goes on reporting the pointer's last place in the window.
        return False
