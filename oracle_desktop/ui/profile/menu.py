"""The menu that switches, makes, exports and imports profiles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QWidget

from oracle_desktop.storage import profiles
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.workers.jobs import Jobs, Lane

_EXPORTS = "Oracle Desktop profile (*.oracle-profile);;All files (*)"


class ProfileMenu(QMenu):
    def __init__(
        self, preferences: Preferences, jobs: Jobs, tell: Callable[[str], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._jobs = jobs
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
        self.addAction("&Import…", self._import)
        self.addAction("&Export…", self._export)

    def _add(self, make: Callable[[str], None], suggested: str) -> None:
        name, sure = QInputDialog.getText(
            self.parentWidget(), "New Profile", "Name, such as work or clinic:", text=suggested
        )
        if sure and (name := name.strip()):
            self._jobs.start(
                Lane.PROFILE, lambda _: make(name), lambda _: self._preferences.set(profile=name)
            )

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
            self._jobs.start(
                Lane.PROFILE,
                lambda _: profiles.export(name, Path(target)),
                lambda _: self._tell(told),
            )
