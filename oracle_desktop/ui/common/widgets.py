"""The pieces that every panel and dialog is made of. None reads the user's text as markup."""

from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from oracle_desktop.ui.common import icons
from oracle_desktop.ui.common.theme import Space

APP_NAME = "Oracle Desktop"

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")
Item = QWidget | QLayout | None
"""Something to lay out. None is a stretch."""


def configured(widget: W, **properties: object) -> W:
    """Set Qt properties through their setters, since PySide6 6.8's `setProperty` refuses enums.

    A constructor takes properties too, but its type hints omit the inherited ones.
    """
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def literal(text: str) -> str:
    """Return `text` for a menu, button or tab, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def label(
    text: str = "",
    *,
    wrap: bool = False,
    quiet: bool = False,
    kind: Literal["body", "caption", "heading", "title", "error", "key"] = "body",
) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("quiet", quiet)
    made.setProperty("kind", kind)
    return made


def button(
    text: str,
    action: Callable[[], object],
    *,
    kind: Literal["plain", "primary", "danger"] = "plain",
) -> QPushButton:
    """Return a framed button. A panel or dialog has at most one that is primary."""
    made = QPushButton(text, autoDefault=False)
    made.setProperty("kind", kind)
    made.clicked.connect(lambda: action())
    return made


class FlatButton(QToolButton):
    """A button with no frame, whose icon follows the theme. A click leaves the focus alone."""

    _icon = ""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(icons.ICON_SIZE)

    def show_icon(self, name: str) -> None:
        self._icon = name
        self.setIcon(icons.icon(name))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._icon and event.type() == QEvent.Type.StyleChange:
            self.show_icon(self._icon)


def flat_button(
    text: str, action: Callable[[], object] | None = None, *, icon: str = ""
) -> FlatButton:
    made = configured(FlatButton(), text=text)
    if icon:
        made.show_icon(icon)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if action:
        made.clicked.connect(lambda: action())
    return made


def icon_button(icon: str, name: str, action: Callable[[], object] | None = None) -> FlatButton:
    """Return a button that shows only an icon. `name` is its tooltip and accessible name."""
    made = configured(flat_button("", action, icon=icon), accessibleName=name, toolTip=name)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
    return made


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: Space, margin: Space) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, gap: Space = Space.S, margin: Space = Space.NONE) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: Space = Space.S, margin: Space = Space.NONE) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(*items: Item, gap: Space = Space.S, margin: Space = Space.M) -> QFrame:
    """Return a column of `items` on a rounded piece of page."""
    made = configured(QFrame(), objectName="card")
    made.setLayout(column(*items, gap=gap, margin=margin))
    return made


def divider() -> QFrame:
    return configured(QFrame(), objectName="divider", minimumHeight=1, maximumHeight=1)


class Strip(QFrame):
    """A band below the page, such as the find bar."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("strip")


class EmptyState(QWidget):
    """What stands in for an empty list: why it is empty, and what to do next."""

    def __init__(self, icon: str, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self._picture = icons.Picture(icon, 36)
        self.title, self.text = label(wrap=True, kind="heading"), label(wrap=True, quiet=True)
        for line in (self.title, self.text):
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        middle = row(None, self._picture, None), self.title, self.text, row(None, *buttons, None)
        self.setLayout(layout := column(None, *middle, None))
        layout.setContentsMargins(Space.XL, 0, Space.XL, 0)
        self.say(icon, title, text)

    def say(self, icon: str, title: str, text: str = "") -> None:
        self._picture.show_icon(icon)
        self.title.setText(title)
        self.text.setText(text)


class Dialog(QDialog):
    """A body over a Close button. It deletes itself when closed."""

    def __init__(self, title: str, body: QWidget, parent: QWidget, *buttons: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        foot = row(*buttons, None, button("&Close", self.reject))
        self.setLayout(layout := column(body, foot, gap=Space.M, margin=Space.L))
        layout.setStretch(0, 1)


class Panel(QDockWidget):
    """A side panel that starts hidden, under a title with a close button.

    Give its body a margin of `Space.M`, so that it lines up with the title.
    """

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.subtitle = label(quiet=True)
        close = icon_button("close", f"Close {title}", self.close)
        header = row(label(title, kind="heading"), self.subtitle, None, close)
        header.setContentsMargins(Space.M, Space.XS, Space.XS, 0)
        self.setTitleBarWidget(holding(header))
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.hide()


def show_text(parent: QWidget, title: str, text: str) -> None:
    page = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    dialog = Dialog(title, configured(page, accessibleName=title), parent)
    dialog.resize(640, 480)
    dialog.open()


def choose(
    parent: QWidget, message: str, choices: Mapping[str, T], *, cautious: bool = False
) -> T | None:
    """Show a message with a button for each label in `choices`, and return that label's value.

    Cancel returns None. Enter presses the first button, or Cancel if `cautious`.
    """
    box = QMessageBox(parent)
    configured(box, windowTitle=APP_NAME, text=message, textFormat=Qt.TextFormat.PlainText)
    box.setIconPixmap(parent.window().windowIcon().pixmap(QSize(40, 40), box.devicePixelRatio()))
    buttons = [box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in choices]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setEscapeButton(cancel)
    box.setDefaultButton(cancel if cautious else buttons[0])
    box.exec()
    box.deleteLater()
    values = zip(buttons, choices.values(), strict=True)
    return next((value for made, value in values if made is box.clickedButton()), None)


def confirm(parent: QWidget, message: str, agree: str, *, cautious: bool = False) -> bool:
    """Return whether the user pressed the button labelled `agree` rather than Cancel."""
    return bool(choose(parent, message, {agree: True}, cautious=cautious))
