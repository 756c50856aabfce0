"""The status bar: counts, private mode, and the profile switch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QStatusBar, QToolButton, QWidget

from oracle_desktop.storage import profiles
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import counted, flat_button, label
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.workers.jobs import Jobs, Lane

_EXPORTS = "Oracle Desktop profile (*.oracle-profile);;All files (*)"
_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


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


class StatusBar(QStatusBar):
    def __init__(self, preferences: Preferences, profile_menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent, sizeGripEnabled=False)
        self._preferences = preferences
        self.words, self.keys, self.encoding = (label(quiet=True) for _ in range(3))
        self.private = flat_button("", lambda: preferences.set(private=not preferences.now.private))
        self.private.setCheckable(True)
        self.private.setToolTip("In private mode nothing is learned. Click to switch.")
        self.profile = flat_button("")
        self.profile.setMenu(profile_menu)
        self.profile.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.addWidget(self.words)
        self.addWidget(self.keys)
        for widget in (self.encoding, self.private, self.profile):
            self.addPermanentWidget(widget)
        preferences.changed.connect(self._show_settings)
        self._show_settings()
        self.show_saved(0)

    def describe(self, document: Document) -> None:
        self.words.setText(counted(document.mirror.words, "word"))
        self.encoding.setText(
            f"{document.origin.encoding.label}, {_LINE_ENDS[document.origin.newline]}"
        )

    @Slot(int)
    def show_saved(self, keys: int) -> None:
        self.keys.setText(f"{counted(keys, 'key')} saved")

    @Slot()
    def _show_settings(self) -> None:
        settings = self._preferences.now
        self.private.setChecked(settings.private)
        self.private.setText(
            "Private mode"
            if settings.private
            else "Learning"
            if settings.learning
            else "Not learning"
        )
        self.profile.setText(f"Profile: {settings.profile}")
