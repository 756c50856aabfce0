"""The menu that switches, makes, renames, deletes, exports and imports profiles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profiles
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import confirm
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

T = TypeVar("T")

_EXPORTS = "Oracle Desktop profile (*.oracle-profile);;All files (*)"


class ProfileMenu(QMenu):
    def __init__(
        self, preferences: Preferences, engine: Engine, tell: Callable[[str], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._engine = engine
        self._tell = tell
        self.aboutToShow.connect(self._fill)

    @Slot()
    def _fill(self) -> None:
        self.clear()
        for name in profiles.names():
            action = self.addAction(name, partial(self._preferences.set, profile=name))
            action.setCheckable(True)
            action.setChecked(name == self._preferences.now.profile)
        self.addSeparator()
        self.addAction("&New Profile…", lambda: self._add(profiles.create, ""))
        self.addAction("&Rename…", self._rename)
        self.addAction("&Delete…", self._delete)
        self.addSeparator()
        self.addAction("&Import…", self._import)
        self.addAction("&Export…", self._export)

    def _ask_name(self, title: str, suggested: str) -> str:
        name, sure = QInputDialog.getText(
            self.parentWidget(), title, "Name, such as work or clinic:", text=suggested
        )
        return name.strip() * sure

    def _add(self, make: Callable[[str], None], suggested: str) -> None:
        if name := self._ask_name("New Profile", suggested):
            self._engine.jobs.start(
                Lane.PROFILE, lambda _: make(name), lambda _: self._preferences.set(profile=name)
            )

    def _rename(self) -> None:
        name = self._preferences.now.profile
        new_name = self._ask_name("Rename This Profile", name)

        def rename() -> str:
            try:
                profiles.rename(name, new_name)
            except OracleError as error:
                self._engine.noticed.emit(str(error))
                return name
            return new_name

        if new_name not in ("", name):
            self._once_closed(rename, lambda result: self._preferences.set(profile=result))

    def _delete(self) -> None:
        name = self._preferences.now.profile
        question = (
            f"Delete the profile “{name}”, with all its words, snippets and corrections? "
            "This cannot be undone."
        )
        if confirm(self.parentWidget() or self, question, "Delete Profile", cautious=True):
            told = f"The profile “{name}” was deleted."
            self._once_closed(partial(profiles.delete, name), lambda _: self._tell(told))

    def _once_closed(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Leave the present profile, and run `work` when this window no longer has it open."""
        self._preferences.set(profile=profiles.DEFAULT)
        self._engine.once_retired(work, done)

    def _import(self) -> None:
        if source := QFileDialog.getOpenFileName(
            self.parentWidget(), "Import a Profile", str(Path.home()), _EXPORTS
        )[0]:
            self._add(partial(profiles.import_as, source=Path(source)), Path(source).stem)

    def _export(self) -> None:
        name = self._preferences.now.profile
        start = str(Path.home() / f"{name}.oracle-profile")
        if target := QFileDialog.getSaveFileName(
            self.parentWidget(), "Export This Profile", start, _EXPORTS
        )[0]:
            told = f"The profile was exported to {target}. It holds your words: keep it safe."
            self._engine.jobs.start(
                Lane.PROFILE,
                lambda _: profiles.export(name, Path(target)),
                lambda _: self._tell(told),
            )
