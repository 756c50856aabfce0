"""The status bar: counts, the pause for dwelling, private mode, and the profile switch."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QMenu, QStatusBar, QToolButton, QWidget

from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import counted, flat_button, label, literal
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.pointer.dwell import Dwell


class StatusBar(QStatusBar):
    def __init__(
        self, preferences: Preferences, profile_menu: QMenu, dwell: Dwell, parent: QWidget
    ) -> None:
        super().__init__(parent, sizeGripEnabled=False)
        self._preferences, self._dwell = preferences, dwell
        self.words, self.keys, self.encoding = (label(quiet=True) for _ in range(3))
        self.dwell = flat_button("", dwell.toggle, icon="timer")
        dwell.let_resume(self.dwell)
        self.private = flat_button("", partial(preferences.toggle, "private"), icon="book")
        self.private.setCheckable(True)
        self.private.setToolTip("In private mode nothing is learned. Click to switch.")
        self.profile = flat_button("", icon="person")
        self.profile.setMenu(profile_menu)
        self.profile.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.addWidget(self.words)
        self.addWidget(self.keys)
        for widget in (self.encoding, self.dwell, self.private, self.profile):
            self.addPermanentWidget(widget)
        preferences.changed.connect(self._show_settings)
        dwell.changed.connect(self._show_settings)
        self._show_settings()

    def describe(self, document: Document) -> None:
        self.words.setText(counted(document.mirror.words, "word"))
        self.encoding.setText(document.format_name)

    @Slot(int)
    def show_saved(self, keys: int) -> None:
        self.keys.setText(f"{counted(keys, 'key')} saved")

    @Slot()
    def _show_settings(self) -> None:
        settings = self._preferences.now
        self.dwell.setVisible(settings.dwell)
        self.dwell.setText("Resume Dwell" if self._dwell.paused else "Pause Dwell")
        learning = "Learning" if settings.learning else "Not learning"
        self.private.setChecked(settings.private)
        self.private.setText("Private mode" if settings.private else learning)
        self.private.show_icon("lock" if settings.private else "book")
        self.profile.setText(literal(f"Profile: {settings.profile}"))
