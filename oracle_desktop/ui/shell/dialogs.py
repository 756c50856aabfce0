"""Opens the dialogs. Each is imported when it is first wanted, to keep the launch short."""

from collections.abc import Iterable

from PySide6.QtWidgets import QMenu

from oracle_desktop.ui.shell.workspace import Workspace


def settings(window: Workspace) -> None:
    from oracle_desktop.ui.dialogs.settings import SettingsDialog

    SettingsDialog(window.preferences, window).open()


def check_word(window: Workspace) -> None:
    from oracle_desktop.ui.dialogs.check_word import CheckWordDialog

    CheckWordDialog(window.engine, window.word_at_caret(), window).open()


def my_words(window: Workspace) -> None:
    from oracle_desktop.ui.profile.my_words import MyWordsDialog

    MyWordsDialog(window.engine, window.preferences.now.profile, window).open()


def shortcuts(window: Workspace, menus: Iterable[QMenu]) -> None:
    from oracle_desktop.ui.dialogs.help import show_shortcuts

    show_shortcuts(menus, window.preferences.now, window)


def about(window: Workspace) -> None:
    from oracle_desktop.ui.dialogs.help import show_about

    show_about(window)
