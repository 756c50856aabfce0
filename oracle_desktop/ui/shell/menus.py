"""Every command of the window, with its menu and its key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.dialogs.check_word import CheckWordDialog
from oracle_desktop.ui.dialogs.help import show_about, show_shortcuts
from oracle_desktop.ui.dialogs.settings import SettingsDialog
from oracle_desktop.ui.files import printing
from oracle_desktop.ui.profile.my_words import MyWordsDialog

if TYPE_CHECKING:
    from oracle_desktop.ui.shell.window import Window

_Standard = QKeySequence.StandardKey
Command = tuple[str, Callable[[], object], str] | tuple[str, Callable[[], object], str, _Standard]
"""Its text, what it does, its key, and the platform's own keys for it, if there are any."""


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._recent = QMenu("Open &Recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        menus = {
            "&File": self._file,
            "&Edit": self._edit,
            "&View": self._view,
            "&Tools": self._tools,
            "&Help": self._help,
        }
        for title, entries in menus.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries():
                if entry is None:
                    menu.addSeparator()
                elif isinstance(entry, QMenu):
                    menu.addMenu(entry)
                else:
                    menu.addAction(self._action(*entry))
        self.actions["Private Mode"].setCheckable(True)
        self.actions["Settings…"].setMenuRole(QAction.MenuRole.PreferencesRole)

    def _action(
        self, text: str, do: Callable[[], object], key: str, standard: _Standard | None = None
    ) -> QAction:
        action = self.actions[text.replace("&", "")] = QAction(text, self._window)
        platform = QKeySequence.keyBindings(standard) if standard else []
        action.setShortcuts([*platform, *[QKeySequence(key)] * (QKeySequence(key) not in platform)])
        action.triggered.connect(lambda: do())
        return action

    def _file(self) -> list[Command | QMenu | None]:
        window, tabs = self._window, self._window.tabs
        return [
            ("&New", tabs.new, "Ctrl+N", _Standard.New),
            ("&Open…", tabs.choose_files, "Ctrl+O", _Standard.Open),
            self._recent,
            None,
            ("&Save", lambda: tabs.current.save(), "Ctrl+S", _Standard.Save),
            ("Save &As…", lambda: tabs.current.save_as(), "Ctrl+Shift+S"),
            (
                "&Export as PDF…",
                lambda: printing.export_pdf(tabs.current, window.jobs, window.notices),
                "Ctrl+Shift+E",
            ),
            (
                "&Print…",
                lambda: printing.print_document(tabs.current, window.jobs, window.notices),
                "Ctrl+P",
                _Standard.Print,
            ),
            None,
            ("&Close Tab", lambda: tabs.close_document(tabs.current), "Ctrl+W"),
            ("&Quit", window.close, "Ctrl+Q", _Standard.Quit),
        ]

    def _edit(self) -> list[Command | QMenu | None]:
        window, tabs, find = self._window, self._window.tabs, self._window.find_bar
        return [
            ("&Undo", lambda: tabs.current.undo(), "Ctrl+Z", _Standard.Undo),
            ("&Redo", lambda: tabs.current.redo(), "Ctrl+Shift+Z", _Standard.Redo),
            None,
            ("Cu&t", lambda: tabs.current.cut(), "Ctrl+X"),
            ("&Copy", lambda: tabs.current.copy(), "Ctrl+C"),
            ("Cop&y All", window.copy_all, "Ctrl+Shift+C"),
            ("&Paste", lambda: tabs.current.paste(), "Ctrl+V"),
            ("Select &All", lambda: tabs.current.selectAll(), "Ctrl+A"),
            None,
            ("&Find…", partial(find.begin, replacing=False), "Ctrl+F", _Standard.Find),
            ("Find &Next", find.find_next, "Ctrl+G", _Standard.FindNext),
            (
                "Find Pre&vious",
                partial(find.find_next, backwards=True),
                "Ctrl+Shift+G",
                _Standard.FindPrevious,
            ),
            ("R&eplace…", partial(find.begin, replacing=True), "Ctrl+R", _Standard.Replace),
            None,
            ("Take the &Whole Phrase", window.completer.take_phrase, "Ctrl+Return"),
            ("Never Suggest the First Wor&d", window.completer.never_suggest, "Ctrl+Shift+Del"),
            None,
            ("&Settings…", lambda: SettingsDialog(window.preferences, window).open(), "Ctrl+,"),
        ]

    def _view(self) -> list[Command | QMenu | None]:
        window, notices = self._window, self._window.notices
        return [
            ("&Scores", window.toggle_scores, "Ctrl+I"),
            ("&Announce Suggestions", window.completer.announce, "Ctrl+Shift+Space"),
            None,
            ("Zoom &In", partial(window.zoom, 1), "Ctrl+=", _Standard.ZoomIn),
            ("Zoom &Out", partial(window.zoom, -1), "Ctrl+-", _Standard.ZoomOut),
            (
                "Actual Si&ze",
                partial(window.preferences.set, font_size=Settings.font_size),
                "Ctrl+0",
            ),
            None,
            ("&Next Tab", partial(window.tabs.step, 1), "Ctrl+PgDown", _Standard.NextChild),
            ("&Previous Tab", partial(window.tabs.step, -1), "Ctrl+PgUp", _Standard.PreviousChild),
            ("Switch between &Text and Panels", window.switch_focus, "Ctrl+J"),
            None,
            ("A&ccept the Notice", partial(notices.answer, 0), "Ctrl+Shift+Y"),
            ("&Dismiss the Notice", partial(notices.answer, -1), "Ctrl+Shift+N"),
        ]

    def _tools(self) -> list[Command | QMenu | None]:
        window, preferences = self._window, self._window.preferences
        return [
            ("Clean Up &Dictation", window.clean_up, "Ctrl+D"),
            ("C&orrect the Word at the Caret", window.correct_word, "Ctrl+."),
            (
                "&Check a Word…",
                lambda: CheckWordDialog(window.engine, window.word_at_caret(), window).open(),
                "Ctrl+Shift+K",
            ),
            None,
            (
                "My &Words…",
                lambda: MyWordsDialog(window.engine, preferences.now.profile, window).open(),
                "Ctrl+Shift+W",
            ),
            ("&Learn from Files…", window.learning.choose_files, "Ctrl+L"),
            ("Learn from &a Folder…", window.learning.choose_folder, "Ctrl+Shift+L"),
            (
                "&Private Mode",
                lambda: preferences.set(private=not preferences.now.private),
                "Ctrl+Shift+P",
            ),
            ("Switch Pro&file…", window.status.profile.showMenu, "Ctrl+Shift+O"),
            None,
            ("Conte&xt Model…", window.context_offer.offer, "Ctrl+Shift+M"),
        ]

    def _help(self) -> list[Command | QMenu | None]:
        window = self._window
        return [
            (
                "&Keyboard Shortcuts",
                lambda: show_shortcuts(self.actions.values(), window.preferences.now, window),
                "Ctrl+/",
                _Standard.HelpContents,
            ),
            ("&About", partial(show_about, window), "Ctrl+Shift+B"),
        ]

    def _list_recent(self) -> None:
        self._recent.clear()
        for number, name in enumerate(self._window.preferences.now.recent_files, 1):
            self._recent.addAction(
                f"&{number % 10}  {literal(name)}",
                partial(self._window.tabs.open_all, [Path(name)]),
            )
        clear = self._recent.addAction(
            "&Clear This List", partial(self._window.preferences.set, recent_files=())
        )
        clear.setEnabled(bool(self._window.preferences.now.recent_files))
