"""What a command is, and how it becomes an action for the menus and the toolbar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Command:
    name: str
    """What code calls it. Nothing depends on `text`."""
    text: str
    do: Callable[[], object]
    key: str = ""
    standard: QKeySequence.StandardKey | None = None
    """The desktop's own keys for it, which work too unless another command has them."""
    is_on: Callable[[], bool] | None = None
    """For a command that switches something, whether that is on now."""
    switched: SignalInstance | None = None
    """Emitted when `is_on` may have changed."""


def make_actions(commands: Sequence[Command], parent: QWidget) -> dict[str, QAction]:
    """Return an action for each command's name. No key belongs to two: Qt would obey neither."""
    taken = {QKeySequence(command.key).toString() for command in commands}
    actions = {}
    for command in commands:
        keys = [QKeySequence(command.key)] if command.key else []
        for key in QKeySequence.keyBindings(command.standard) if command.standard else []:
            if key.toString() not in taken:
                taken.add(key.toString())
                keys.append(key)
        actions[command.name] = _action(command, parent)
        actions[command.name].setShortcuts(keys)
    return actions


def _action(command: Command, parent: QWidget) -> QAction:
    action = QAction(command.text, parent)
    action.triggered.connect(lambda: command.do())
    if is_on := command.is_on:
        action.setCheckable(True)
        action.setChecked(is_on())
        for signal in filter(None, (action.triggered, command.switched)):
            signal.connect(lambda *_: action.setChecked(is_on()))
    return action
