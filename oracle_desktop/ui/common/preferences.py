"""The settings of a running window. A change takes effect at once, and is stored."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.settings import load_settings, save_settings


class Preferences(QObject):
    changed = Signal(object)
    """The names of the settings that changed."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now, self.trouble = load_settings()

    @property
    def learns(self) -> bool:
        return self.now.learning and not self.now.private

    def toggle(self, name: str) -> None:
        self.set(**{name: not getattr(self.now, name)})

    def set(self, **values: Any) -> None:
        values = {name: value for name, value in values.items() if value != getattr(self.now, name)}
        if values:
            self.now = replace(self.now, **values)
            self.changed.emit({*values})
            try:
                save_settings(**values)
            except OracleError as error:
                self.failed.emit(str(error))
