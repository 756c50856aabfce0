"""Drives a real window with keys and clicks."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from oracle_desktop.ui.shell.window import Window


class User:
    def __init__(self, qtbot, monkeypatch, paths):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.asked = []
        self.window = Window()
        self.window.begin(list(paths))
        self.activate()

    @property
    def editor(self):
        return self.window.tabs.current

    @property
    def text(self):
        return self.editor.text()

    @property
    def offered(self):
        return self.window.completer.bar.words

    @property
    def notices(self):
        return " ".join(notice.label.text() for notice in self.window.notices.showing())

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        self.wait(lambda: self.window.completer.is_current and self.window.jobs.idle)

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.settle()

    def type(self, text, *, settle=True):
        for character in text:
            key = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(character, Qt.Key.Key_unknown)
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(QApplication.focusWidget(), event)
        if settle:
            self.settle()

    def press(self, *chords, settle=True):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(
                QApplication.focusWidget(), combination.key(), combination.keyboardModifiers()
            )
            if settle:
                self.settle()

    def click(self, widget):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        self.settle()

    def take(self, word):
        self.press(f"Alt+{self.offered.index(word) + 1}")

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def set(self, **settings):
        self.window.preferences.set(**settings)
        self.settle()

    def pick(self, path):
        """Stand in for the desktop's file chooser."""
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))

    def save_as(self, path):
        self.pick(path)
        self.press("Ctrl+Shift+S")

    def answering(self, choice, chord):
        """Press `chord`, and then the button `choice` of the message that it brings up."""

        def answer():
            if box := QApplication.activeModalWidget():
                timer.stop()
                self.asked.append(box.text())
                buttons = {button.text().replace("&", ""): button for button in box.buttons()}
                buttons.get(choice, box.escapeButton()).click()
                assert choice in buttons

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        self.press(chord, settle=False) if isinstance(chord, str) else chord()
        assert not timer.isActive(), "no message came"
        if self.window.isVisible():
            self.activate()
