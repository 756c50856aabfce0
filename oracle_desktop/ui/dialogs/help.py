"""The list of shortcuts, and About."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from oracle_desktop import __version__
from oracle_desktop.bundled import RESOURCES
from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    APP_NAME,
    Dialog,
    column,
    configured,
    holding,
    label,
    row,
)
from oracle_desktop.ui.dialogs.settings_pages import OPTIONS

Shortcut = tuple[str, str]
"""What it does, and its key."""


def _typing(settings: Settings) -> list[Shortcut]:
    return [
        ("Take the first suggestion", OPTIONS["accept_key"][settings.accept_key]),
        ("Take a suggestion by its number", OPTIONS["number_keys"][settings.number_keys]),
        ("Add -s, -ed, -ing or ’s to the word just taken", "The same, 6 to 9"),
        ("Take all of the ghost text", "Shift+Tab"),
        ("Hide the suggestions, so that Tab is a tab", "Esc"),
    ]


def _in_menu(menu: QMenu) -> list[Shortcut]:
    native = QKeySequence.SequenceFormat.NativeText
    return [
        (action.iconText().rstrip("…"), action.shortcut().toString(native))
        for action in menu.actions()
        if action.shortcuts()
    ]


def show_shortcuts(menus: Iterable[QMenu], settings: Settings, parent: QWidget) -> None:
    groups = {"Typing": _typing(settings)}
    groups |= {menu.menuAction().iconText(): _in_menu(menu) for menu in menus}
    table = configured(QTreeWidget(), accessibleName="Shortcuts", columnCount=2, headerHidden=True)
    configured(table, rootIsDecorated=False, itemsExpandable=False, indentation=Space.M)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    table.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
    bold = table.font()
    bold.setBold(True)
    for title, shortcuts in groups.items():
        group = QTreeWidgetItem(table, [title])
        group.setFont(0, bold)
        for shortcut in shortcuts:
            item = QTreeWidgetItem(group, shortcut)
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, table.palette().placeholderText())
    table.expandAll()
    title = "Keyboard Shortcuts"
    dialog = Dialog(title, holding(column(label(title, kind="title"), table, gap=Space.M)), parent)
    dialog.resize(520, 540)
    dialog.open()


def show_about(parent: QWidget) -> None:
    logo = label()
    logo.setPixmap(parent.windowIcon().pixmap(QSize(56, 56), parent.devicePixelRatio()))
    names = column(
        None,
        label(APP_NAME, kind="title"),
        label(f"Version {__version__}. What you write stays on this computer.", quiet=True),
        None,
        gap=Space.XS,
    )
    credits = QPlainTextEdit((RESOURCES / "CREDITS.txt").read_text("utf-8"))
    configured(credits, accessibleName="Credits", readOnly=True, tabChangesFocus=True)
    body = column(row(logo, names, None, gap=Space.L), credits, gap=Space.L)
    body.setStretchFactor(credits, 1)
    dialog = Dialog(f"About {APP_NAME}", holding(body), parent)
    dialog.resize(700, 500)
    dialog.open()
