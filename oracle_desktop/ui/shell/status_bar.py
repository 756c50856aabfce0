"""The status bar: counts, private mode, and the profile switch."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QMenu, QStatusBar, QToolButton, QWidget

from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import counted, flat_button, label
from oracle_desktop.ui.files.document import Document

_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}


class StatusBar(QStatusBar):
    def __init__(self, preferences: Preferences, profile_menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent, sizeGripEnabled=False)
        self._preferences = preferences
        self.words, self.keys, self.encoding = (label(quiet=True) for _ in range(3))
        self.private = flat_button("", partial(preferences.toggle, "private"))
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
