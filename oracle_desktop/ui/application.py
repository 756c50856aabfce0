"""Qt's application object, which on macOS also hears of the files that the user opens."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.common.widgets import APP_NAME


class Application(QApplication):
    files_opened = Signal(list)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self.setApplicationName(APP_NAME)
        self.setDesktopFileName("oracle-desktop")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.files_opened.emit([Path(event.file())])
            return True
        return super().event(event)
