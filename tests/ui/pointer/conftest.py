import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from oracle_desktop.ui.pointer.dwell import TICK
from oracle_desktop.ui.pointer.keyboard import Keyboard

AWAY = QPoint(-50, -50)


class Pointer:
    """A user with no keys. Time passes for dwelling only when the test says so."""

    def __init__(self, user):
        self.user, self.dwell = user, user.window.pointer.dwell

    @property
    def window(self):
        return QApplication.activeModalWidget() or self.user.window

    def button(self, name):
        return next(
            button
            for button in self.window.findChildren(QAbstractButton)
            if button.isVisible() and name in (button.accessibleName(), button.text())
        )

    def key(self, name):
        buttons = self.window.findChild(Keyboard).buttons
        return next(button for button in buttons if name in (button.key.name, button.key.face))

    def chip(self, word):
        return self.user.window.completer.bar.chips[self.user.offered.index(word)]

    def click(self, widget):
        """Click as the window system does, so that a dialog blocks it and the focus may move."""
        window = widget.window()
        place = widget.mapTo(window, widget.rect().center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        self.user.settle()

    def press(self, *names):
        for name in names:
            self.click(self.key(name))

    def move(self, widget, place=None):
        QCursor.setPos(widget.mapToGlobal(widget.rect().center() if place is None else place))
        QApplication.processEvents()
        self.dwell.tick()

    def leave(self):
        QCursor.setPos(AWAY)
        self.dwell.tick()

    def rest(self, seconds):
        for _ in range(round(1000 * seconds / TICK)):
            self.dwell.tick()
        QApplication.processEvents()
        self.user.settle()

    def dwell_on(self, widget, place=None):
        self.leave()
        for _ in range(10):  # A panel that has just opened is laid out a level at a time.
            QApplication.processEvents()
        self.move(widget, place)
        self.rest(1)


@pytest.fixture
def pointer(user):
    QCursor.setPos(AWAY)
    user.window.setGeometry(0, 0, 800, 600)
    user.set(keyboard=True, auto_capitals=False, auto_i=False, space_after_marks=False)
    return Pointer(user)


@pytest.fixture
def dweller(pointer):
    pointer.user.set(dwell=True, dwell_time=1000)
    pointer.dwell.timer.stop()
    return pointer
