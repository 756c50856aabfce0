"""The settings of a running window. A change takes effect at once, in every window on the home."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal, Slot

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.folders import home, make_private
from oracle_desktop.storage.settings import load_settings, save_settings, stored_settings

_PER_WINDOW = {"profile", "open_files", "geometry"}
"""Stored for the next launch only: a clinic's window must not start to learn into "home"."""


class Preferences(QObject):
    changed = Signal(object)
    """The names of the settings that changed."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # The folder is watched, because saving puts a new file in the old one's place.
        self._watcher = QFileSystemWatcher(self)
        with suppress(OSError):  # The first change to be saved will say what is wrong.
            self._watcher.addPath(str(make_private(home())))
        self._watcher.directoryChanged.connect(self._follow_file)
        self.now, self.trouble = load_settings()
        self._on_disk = self.now
        """Differs from `now` where a change could not be saved."""

    @property
    def learns(self) -> bool:
        return self.now.learning and not self.now.private

    def toggle(self, name: str) -> None:
        self.set(**{name: not getattr(self.now, name)})

    def set(self, **values: Any) -> None:
        if values := self._news(values):
            try:
                save_settings(**values)
                self._on_disk = replace(self._on_disk, **values)
            except OracleError as error:
                self.failed.emit(str(error))
            self._apply(values)

    def stop_following(self) -> None:
        self._watcher.blockSignals(True)

    def _news(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value != getattr(self.now, name)}

    def _apply(self, values: dict[str, Any]) -> None:
        self.now = replace(self.now, **values)
        self.changed.emit({*values})

    @Slot()
    def _follow_file(self) -> None:
        """Take over what another process changed. A damaged or missing file changes nothing."""
        try:
            stored = stored_settings()
        except OracleError:
            return
        theirs = {
            name: value
            for name, value in stored.items()
            if value != getattr(self._on_disk, name) and name not in _PER_WINDOW
        }
        self._on_disk = replace(self._on_disk, **theirs)
        if values := self._news(theirs):
            self._apply(values)
