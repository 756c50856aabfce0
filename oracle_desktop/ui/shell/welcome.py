"""The first launch's empty page: the ways to begin. It goes at the first word."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from oracle_desktop.ui.common.icons import Picture
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    APP_NAME,
    button,
    card,
    column,
    configured,
    holding,
    label,
    row,
)

_WAYS = (
    # The command, its icon, a title, what it is for, and the button's text.
    ("dictate", "microphone", "Speak", "Dictate straight onto the page.", "Dictate"),
    ("open", "clean", "Mend", "Clean up a garbled transcript.", "Open…"),
    ("learn_files", "book", "Teach", "Let it learn from your own letters.", "Learn…"),
    ("keyboard", "keyboard", "Point", "Write with large keys on the screen.", "Show Keys"),
)
_WIDEST = 760


def _way(action: QAction, icon: str, title: str, text: str, press: str) -> QFrame:
    start = configured(button(press, action.trigger), focusPolicy=Qt.FocusPolicy.TabFocus)
    start.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    heading = row(Picture(icon), label(title, kind="heading"), None)
    made = card(heading, label(text, wrap=True, quiet=True), None, row(start, None))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


class Welcome(QFrame):
    def __init__(self, actions: Mapping[str, QAction], parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("welcome")
        body = column(
            label(f"Welcome to {APP_NAME}", kind="title"),
            label(
                "Just start typing. What you write stays on this computer.", wrap=True, quiet=True
            ),
            row(*(_way(actions[name], *look) for name, *look in _WAYS), gap=Space.M),
        )
        middle = configured(holding(body), maximumWidth=_WIDEST)
        body.insertSpacing(2, Space.XS)
        self.setLayout(row(middle, margin=Space.XL))
        for name, *_ in _WAYS:
            actions[name].triggered.connect(self.hide)
