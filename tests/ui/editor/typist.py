"""Drives an editor that has no window around it. "‸" marks the caret, and "«»" a selection."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import units


class Typist:
    def __init__(self):
        self.editor = Editor()
        self.editor.setFont(QFont(self.editor.font().family(), 13))
        self.editor.resize(700, 400)
        self.editor.show()
        self.refusals = []
        self.editor.refused.connect(self.refusals.append)

    def load(self, marked):
        self.editor.load(marked.replace("‸", ""))
        self.editor.move_to(units(marked.partition("‸")[0]) if "‸" in marked else 0)
        QApplication.processEvents()

    @property
    def marked(self):
        text, (start, end) = self.editor.text, self.editor.selection()
        return text(0, start) + (f"«{text(start, end)}»" if start < end else "‸") + text(end)

    def type(self, text):
        for character in text:
            key = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(character, Qt.Key.Key_unknown)
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self.editor, event)

    def press(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self.editor, combination.key(), combination.keyboardModifiers())

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")
        QApplication.clipboard().clear()

    def picture(self):
        QApplication.processEvents()
        self.editor.setCursorWidth(0)
        return self.editor.viewport().grab().toImage()
