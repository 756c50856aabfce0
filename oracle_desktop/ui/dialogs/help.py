"""The list of shortcuts, and About."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from oracle_desktop import __version__
from oracle_desktop.bundled import RESOURCES
from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.common.widgets import APP_NAME, Dialog, configured, show_text
from oracle_desktop.ui.dialogs.settings_pages import OPTIONS


def show_shortcuts(actions: Iterable[QAction], settings: Settings, parent: QWidget) -> None:
    rows = [
        ["Take the first suggestion", OPTIONS["accept_key"][settings.accept_key]],
        ["Take a suggestion by its number", OPTIONS["number_keys"][settings.number_keys]],
        ["Take all of the ghost text", "Shift+Tab"],
        ["Hide the suggestions, so that Tab is a tab", "Esc"],
    ]
    native = QKeySequence.SequenceFormat.NativeText
    rows += (
        [action.iconText().rstrip("…"), action.shortcut().toString(native)] for action in actions
    )
    table = configured(QTreeWidget(), rootIsDecorated=False, accessibleName="Shortcuts")
    table.setHeaderLabels(["Action", "Key"])
    table.addTopLevelItems([QTreeWidgetItem(row) for row in rows])
    table.resizeColumnToContents(0)
    dialog = Dialog("Keyboard Shortcuts", table, parent)
    dialog.resize(520, 560)
    dialog.open()


def show_about(parent: QWidget) -> None:
    heading = f"{APP_NAME} {__version__}\n\n"
    show_text(parent, f"About {APP_NAME}", heading + (RESOURCES / "CREDITS.txt").read_text("utf-8"))
