"""The buttons beside the menus."""

import html
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import FlatButton, configured, flat_button, row

_BUTTONS = (
    # A command's name, its icon, and the text beside that.
    ("dictate", "microphone", "Dictate"),
    ("clean_up", "clean", "Clean Up"),
    ("read", "speaker", ""),
    ("keyboard", "keyboard", ""),
    ("scores", "scores", ""),
    ("save", "save", ""),
    ("settings", "settings", ""),
)


def _button(action: QAction, icon: str, text: str) -> FlatButton:
    name = action.iconText().rstrip("…")
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made = configured(flat_button(text, action.trigger, icon=icon), accessibleName=name)
    made.setToolTip(f"<nobr>{html.escape(name)} &nbsp;<small>{html.escape(key)}</small></nobr>")
    made.setCheckable(action.isCheckable())
    made.setChecked(action.isChecked())
    for signal in (action.toggled, made.clicked):
        signal.connect(lambda: made.setChecked(action.isChecked()))
    return made


class Toolbar(QWidget):
    def __init__(self, actions: Mapping[str, QAction], meter: QWidget) -> None:
        super().__init__()
        self.buttons = {name: _button(actions[name], *look) for name, *look in _BUTTONS}
        self.meter = meter
        policy = meter.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # No button moves as the microphone goes on.
        meter.setSizePolicy(policy)
        self._row = row(meter, *self.buttons.values(), gap=Space.XS, margin=Space.XS)
        self.setLayout(self._row)
        self.narrowest = self._show_texts(False)
        self._widest = self._show_texts(True)

    def fit(self, room: int) -> None:
        """Show only the icons if there is no `room` for the texts."""
        self._show_texts(room >= self._widest)

    def _show_texts(self, shown: bool) -> int:
        """Return the width that results."""
        style = Qt.ToolButtonStyle
        for each in self.buttons.values():
            beside = shown and each.text()
            each.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if beside else style.ToolButtonIconOnly
            )
        self._row.invalidate()
        return self._row.sizeHint().width()
