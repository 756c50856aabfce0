"""Small widgets that keep the user's text from being read as markup."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDockWidget,
    QHBoxLayout,
    QLabel,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

APP_NAME = "Oracle Desktop"


W = TypeVar("W", bound=QWidget)


def configured(widget: W, **properties: object) -> W:
    """Set Qt properties. A constructor takes them too, but its type hints omit inherited ones."""
    for name, value in properties.items():
        if not widget.setProperty(name, value):
            raise AttributeError(f"{type(widget).__name__} has no property {name} of that type")
    return widget


def literal(text: str) -> str:
    """Return `text` for a menu, button or tab, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def label(text: str = "", *, wrap: bool = False, quiet: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("quiet", quiet)
    return made


def button(text: str, action: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: action())
    return made


def flat_button(text: str, action: Callable[[], object] | None = None) -> QToolButton:
    made = configured(QToolButton(), text=text, focusPolicy=Qt.FocusPolicy.NoFocus)
    made.setProperty("flat", True)
    if action:
        made.clicked.connect(lambda: action())
    return made


def row(*items: QWidget | None) -> QBoxLayout:
    """Lay widgets side by side. None is a stretch."""
    layout = QHBoxLayout()
    for item in items:
        if item is None:
            layout.addStretch()
        else:
            layout.addWidget(item)
    return layout


class Dialog(QDialog):
    """A body over a Close button. It deletes itself when closed."""

    def __init__(self, title: str, body: QWidget, parent: QWidget, *buttons: QWidget) -> None:
        super().__init__(parent)
        configured(self, windowTitle=title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        column = QVBoxLayout(self)
        column.addWidget(body)
        column.addLayout(row(*buttons, None, button("&Close", self.reject)))


class Panel(QDockWidget):
    """A side panel that starts hidden, under a title with a close button."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        close = configured(flat_button("×", self.close), accessibleName=f"Close {title}")
        heading = QWidget()
        heading.setLayout(line := row(configured(label(title), objectName="heading"), None, close))
        line.setContentsMargins(10, 6, 4, 0)
        self.setTitleBarWidget(heading)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.hide()


def show_text(parent: QWidget, title: str, text: str) -> None:
    dialog = Dialog(title, QPlainTextEdit(text, readOnly=True, tabChangesFocus=True), parent)
    dialog.resize(640, 480)
    dialog.open()


def choose(
    parent: QWidget, message: str, choices: Sequence[str], *, cautious: bool = False
) -> str | None:
    """Show a message and return the choice made, or None for Cancel, the `cautious` default."""
    box = configured(
        QMessageBox(parent, text=message, textFormat=Qt.TextFormat.PlainText), windowTitle=APP_NAME
    )
    buttons = {
        box.addButton(choice, QMessageBox.ButtonRole.AcceptRole): choice for choice in choices
    }
    last = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setEscapeButton(last)
    box.setDefaultButton(last if cautious else next(iter(buttons)))
    box.exec()
    chosen = next((choice for made, choice in buttons.items() if made is box.clickedButton()), None)
    box.deleteLater()
    return chosen and chosen.replace("&", "")
