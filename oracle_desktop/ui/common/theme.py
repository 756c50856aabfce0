"""The light and dark themes. Every colour of text meets WCAG AA on every surface."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


class Theme(NamedTuple):
    page: str
    window: str
    tint: str
    line: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    error: str


LIGHT = Theme(
    "#ffffff",
    "#f4f5f7",
    "#e4ebfb",
    "#c9ced6",
    "#1c2128",
    "#5f6772",
    "#2456c7",
    "#ffffff",
    "#b8232c",
)
DARK = Theme(
    "#1b1e24",
    "#252931",
    "#2e3a54",
    "#454c58",
    "#e7e9ed",
    "#a3abb8",
    "#93b4ff",
    "#10141b",
    "#ff9a94",
)

_STYLE = """
QMenuBar {{ background: {window}; padding: 2px 4px; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {tint}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {line}; top: -1px; }}
#documents > QTabBar::tab {{ padding: 6px 6px 6px 14px; color: {quiet}; border: 0;
    border-bottom: 2px solid transparent; max-width: 220px; }}
#documents > QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QToolButton[flat="true"] {{ border: 1px solid transparent; border-radius: 4px; padding: 3px 7px; }}
QToolButton[flat="true"]:hover, QToolButton[flat="true"]:focus {{ background: {tint}; }}
QToolButton[flat="true"]:checked {{ background: {accent}; color: {on_accent}; }}
QToolButton[flat="true"]::menu-indicator {{ image: none; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: 0; }}
QStatusBar QLabel {{ padding: 0 6px; }}
QLabel[quiet="true"] {{ color: {quiet}; }}
QMenu {{ background: {window}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {accent}; color: {on_accent}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 8px; }}
QCheckBox::indicator:unchecked {{ background: {page}; border: 1px solid {quiet};
    width: 12px; height: 12px; }}
QLineEdit {{ background: {page}; border: 1px solid {quiet}; border-radius: 3px; padding: 3px; }}
QLineEdit:focus {{ border-color: {accent}; }}
#heading {{ font-weight: bold; }}
QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
#notice {{ background: {tint}; border-bottom: 1px solid {line}; }}
#card {{ background: {page}; border: 1px solid {line}; border-radius: 6px; padding: 8px; }}
"""


def current() -> Theme:
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


def apply_theme(name: str) -> None:
    """Use the theme called `name`, or for "system" the one that the desktop prefers."""
    system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if name == "dark" or (name == "system" and system) else LIGHT
    application, style = QApplication.instance(), _STYLE.format(**theme._asdict())
    assert isinstance(application, QApplication)
    if application.styleSheet() == style:
        return
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.window), QColor(theme.window))
    for colour, roles in (
        (theme.page, [role.Base, role.ToolTipBase]),
        (theme.tint, [role.AlternateBase]),
        (theme.line, [role.Mid]),
        (theme.text, [role.Text, role.WindowText, role.ButtonText, role.ToolTipText]),
        (theme.quiet, [role.PlaceholderText]),
        (theme.accent, [role.Highlight, role.Link, role.Accent]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled,
            each,
            QColor(theme.quiet).darker(130 if theme is DARK else 65),
        )
    if not application.styleSheet():
        application.setStyle("Fusion")
        application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    application.setPalette(palette)
    application.setStyleSheet(style)
