"""The colours and spacing of every window.

Each ink (text, quiet, accent, error, good, warning) meets WCAG AA on each surface (page, window,
hover, tint, highlight), and `edge` has the 3:1 that a control's outline needs.
"""

from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.common.style_sheet import style_sheet


class Space(IntEnum):
    """Every gap and margin is one of these, in pixels."""

    NONE = 0
    XS = 4
    S = 8
    M = 12
    L = 16
    XL = 24


RADIUS = 7
"""Of the corners of a control. A card's are a little rounder."""


class Theme(NamedTuple):
    page: str
    """Behind the text, and the face of cards, fields and buttons."""
    window: str
    hover: str
    tint: str
    """Behind what is chosen or suggested."""
    highlight: str
    """Behind a match in the text."""
    line: str
    """Between areas."""
    edge: str
    """Around a control, and the text of one that is disabled."""
    text: str
    quiet: str
    accent: str
    on_accent: str
    error: str
    good: str
    warning: str

    @property
    def is_dark(self) -> bool:
        return QColor(self.page).lightnessF() < 0.5


LIGHT = Theme(
    page="#ffffff",
    window="#f6f6f5",
    hover="#eaeae9",
    tint="#e5edfd",
    highlight="#fdeeb0",
    line="#dfe0e1",
    edge="#868b93",
    text="#1e2126",
    quiet="#5e646d",
    accent="#2157cf",
    on_accent="#ffffff",
    error="#b8232c",
    good="#1a6e3c",
    warning="#8a5300",
)
DARK = Theme(
    page="#1b1c1f",
    window="#242529",
    hover="#323439",
    tint="#283653",
    highlight="#473b14",
    line="#3a3c42",
    edge="#767b85",
    text="#e8e9ec",
    quiet="#a7acb6",
    accent="#8fb3ff",
    on_accent="#10141b",
    error="#ff9a94",
    good="#7fd6a0",
    warning="#f0bd63",
)
_TINTED = LIGHT._replace(
    quiet="#555a60", edge="#787c82", accent="#1c4db8", error="#a81f28", good="#166034",
    warning="#7a4900", highlight="#f7e28f",
)  # fmt: skip
THEMES = {
    "light": LIGHT,
    "dark": DARK,
    "cream": _TINTED._replace(
        page="#fbf4e2", window="#f3ead3", hover="#e9dec2", tint="#e9dcb9", line="#dbcfb0"
    ),
    "green": _TINTED._replace(
        page="#eaf5ea", window="#dfeddf", hover="#d1e3d1", tint="#c9e3d2", line="#c0d4c0"
    ),
    "blue": _TINTED._replace(
        page="#e9f2fb", window="#dde9f6", hover="#cfdeee", tint="#cadcf7", line="#bfd0e3"
    ),
    "contrast-light": LIGHT._replace(
        window="#ffffff", line="#000000", edge="#666666", text="#000000", quiet="#3a3a3a",
        accent="#0030a0", error="#8f0008", good="#004d1f", warning="#5c3700",
    ),
    "contrast-dark": DARK._replace(
        page="#000000", window="#000000", hover="#2b2b2b", tint="#33300a", highlight="#002f5c",
        line="#ffffff", edge="#999999", text="#ffffff", quiet="#d0d0d0", accent="#ffe94d",
        on_accent="#000000", error="#ffb3ae", good="#8ff0b2", warning="#ffc978",
    ),
}  # fmt: skip
_PROPERTY = "theme"


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def current() -> Theme:
    return THEMES[_application().property(_PROPERTY) or "light"]


def apply_theme(name: str) -> None:
    """Use the theme called `name`, or for "system" the one that the desktop prefers."""
    if name == "system":
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        name = "dark" if dark else "light"
    application, theme = _application(), THEMES[name]
    if application.property(_PROPERTY) == name:
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
        application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    application.setProperty(_PROPERTY, name)
    application.setPalette(_palette(theme))
    application.setStyleSheet(
        style_sheet(theme._asdict(), theme.is_dark, application.font().pointSizeF(), RADIUS)
    )


def _palette(theme: Theme) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.window), QColor(theme.window))
    inks = [role.Text, role.WindowText, role.ButtonText, role.ToolTipText]
    for colour, roles in (
        (theme.page, [role.Base, role.ToolTipBase]),
        (theme.tint, [role.AlternateBase]),
        (theme.line, [role.Mid]),
        (theme.text, inks),
        (theme.quiet, [role.PlaceholderText]),
        (theme.accent, [role.Highlight, role.Link, role.Accent]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.edge))
    return palette
