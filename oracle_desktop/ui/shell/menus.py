"""Every command of the window, with its menu and its key."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.files import printing
from oracle_desktop.ui.shell import dialogs
from oracle_desktop.ui.shell.commands import Command, make_actions
from oracle_desktop.ui.shell.workspace import Workspace

_Standard = QKeySequence.StandardKey
Entry = Command | QMenu | None
"""None is a separator."""


class Menus:
    def __init__(self, window: Workspace) -> None:
        self._window = window
        self._recent = QMenu("Open &Recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        menus = {
            "&File": self._file(),
            "&Edit": self._edit(),
            "&View": self._view(),
            "&Tools": self._tools(),
            "V&oice": [*self._dictation(), None, *self._read_aloud()],
            "&Help": self._help(),
        }
        commands = [each for menu in menus.values() for each in menu if isinstance(each, Command)]
        self.actions = make_actions(commands, window)
        """By the name of the command."""
        self.actions["settings"].setMenuRole(QAction.MenuRole.PreferencesRole)
        self.menus = [window.menuBar().addMenu(title) for title in menus]
        for menu, entries in zip(self.menus, menus.values(), strict=True):
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                elif isinstance(entry, QMenu):
                    menu.addMenu(entry)
                else:
                    menu.addAction(self.actions[entry.name])

    def _switch(self, setting: str, text: str, key: str = "") -> Command:
        """Return a command that turns a setting on and off."""
        preferences = self._window.preferences
        return Command(
            setting,
            text,
            partial(preferences.toggle, setting),
            key,
            is_on=lambda: getattr(preferences.now, setting),
            switched=preferences.changed,
        )

    def _file(self) -> list[Entry]:
        window, tabs = self._window, self._window.tabs
        return [
            Command("new", "&New", tabs.new, "Ctrl+N", _Standard.New),
            Command("open", "&Open…", tabs.choose_files, "Ctrl+O", _Standard.Open),
            self._recent,
            Command("reopen", "Reopen with Enco&ding…", tabs.reopen_with_encoding),
            None,
            Command("save", "&Save", lambda: tabs.current.save(), "Ctrl+S", _Standard.Save),
            Command("save_as", "Save &As…", lambda: tabs.current.save_as(), "Ctrl+Shift+S"),
            Command(
                "export_pdf",
                "&Export as PDF…",
                lambda: printing.export_pdf(tabs.current, window.jobs, window.notices),
                "Ctrl+Shift+E",
            ),
            Command(
                "print",
                "&Print…",
                lambda: printing.print_document(tabs.current, window.jobs, window.notices),
                "Ctrl+P",
                _Standard.Print,
            ),
            None,
            Command("close", "&Close Tab", lambda: tabs.close_document(tabs.current), "Ctrl+W"),
            Command("quit", "&Quit", window.close, "Ctrl+Q", _Standard.Quit),
        ]

    def _edit(self) -> list[Entry]:
        window, tabs, find = self._window, self._window.tabs, self._window.find_bar
        completer = window.completer
        search, replace = partial(find.begin, replacing=False), partial(find.begin, replacing=True)
        back = partial(find.find_next, backwards=True)
        return [
            Command("undo", "&Undo", lambda: tabs.current.undo(), "Ctrl+Z", _Standard.Undo),
            Command("redo", "&Redo", lambda: tabs.current.redo(), "Ctrl+Shift+Z", _Standard.Redo),
            None,
            Command("cut", "Cu&t", lambda: tabs.current.cut(), "Ctrl+X"),
            Command("copy", "&Copy", lambda: tabs.current.copy(), "Ctrl+C"),
            Command("copy_all", "Cop&y All", window.copy_all, "Ctrl+Shift+C"),
            Command("paste", "&Paste", lambda: tabs.current.paste(), "Ctrl+V"),
            Command("select_all", "Select &All", lambda: tabs.current.selectAll(), "Ctrl+A"),
            None,
            Command("find", "&Find…", search, "Ctrl+F", _Standard.Find),
            Command("find_next", "Find &Next", find.find_next, "Ctrl+G", _Standard.FindNext),
            Command("find_back", "Find Pre&vious", back, "Ctrl+Shift+G", _Standard.FindPrevious),
            Command("replace", "R&eplace…", replace, "Ctrl+R", _Standard.Replace),
            None,
            Command("take_phrase", "Take the &Whole Phrase", completer.take_phrase, "Ctrl+Return"),
            Command(
                "never_suggest",
                "Never Suggest the First Wor&d",
                completer.never_suggest,
                "Ctrl+Shift+Del",
            ),
            None,
            Command("settings", "&Settings…", partial(dialogs.settings, window), "Ctrl+,"),
        ]

    def _view(self) -> list[Entry]:
        window, notices = self._window, self._window.notices
        zoom_in, zoom_out = partial(window.zoom, 1), partial(window.zoom, -1)
        actual_size = partial(window.preferences.set, font_size=Settings.font_size)
        forth, back = partial(window.tabs.step, 1), partial(window.tabs.step, -1)
        return [
            Command(
                "scores",
                "&Scores",
                window.toggle_scores,
                "Ctrl+I",
                is_on=window.scores.isVisible,
                switched=window.scores.visibilityChanged,
            ),
            Command(
                "announce", "&Announce Suggestions", window.completer.announce, "Ctrl+Shift+Space"
            ),
            None,
            self._switch("keyboard", "On-Screen &Keyboard", "Ctrl+K"),
            self._switch("dwell", "D&well to Click", "Ctrl+Shift+D"),
            None,
            Command("zoom_in", "Zoom &In", zoom_in, "Ctrl+=", _Standard.ZoomIn),
            Command("zoom_out", "Zoom &Out", zoom_out, "Ctrl+-", _Standard.ZoomOut),
            Command("actual_size", "Actual Si&ze", actual_size, "Ctrl+0"),
            None,
            Command("next_tab", "&Next Tab", forth, "Ctrl+PgDown", _Standard.NextChild),
            Command("previous_tab", "&Previous Tab", back, "Ctrl+PgUp", _Standard.PreviousChild),
            Command("focus", "Switch between &Text and Panels", window.switch_focus, "Ctrl+J"),
            None,
            Command("accept", "A&ccept the Notice", partial(notices.answer, 0), "Ctrl+Shift+Y"),
            Command("dismiss", "&Dismiss the Notice", partial(notices.answer, -1), "Ctrl+Shift+N"),
        ]

    def _tools(self) -> list[Entry]:
        window, learning = self._window, self._window.learning
        return [
            Command("clean_up", "Clean Up &Dictation", window.clean_up, "Ctrl+D"),
            Command("correct", "C&orrect the Word at the Caret", window.correct_word, "Ctrl+."),
            Command(
                "check_word", "&Check a Word…", partial(dialogs.check_word, window), "Ctrl+Shift+K"
            ),
            None,
            Command("my_words", "My &Words…", partial(dialogs.my_words, window), "Ctrl+Shift+W"),
            Command("learn_files", "&Learn from Files…", learning.choose_files, "Ctrl+L"),
            Command(
                "learn_folder", "Learn from &a Folder…", learning.choose_folder, "Ctrl+Shift+L"
            ),
            self._switch("private", "&Private Mode", "Ctrl+Shift+P"),
            Command("profile", "Switch Pro&file…", window.status.profile.showMenu, "Ctrl+Shift+O"),
            None,
            Command("context_model", "Conte&xt Model…", window.context_offer.offer, "Ctrl+Shift+M"),
            Command(
                "speech_model", "&Speech Model…", window.dictation.offer.offer, "Ctrl+Shift+F12"
            ),
        ]

    def _dictation(self) -> list[Entry]:
        dictation, doubts = self._window.dictation, self._window.doubts
        return [
            Command(
                "dictate",
                "D&ictate",
                dictation.toggle,
                "F12",
                is_on=dictation.is_on,
                switched=dictation.switched,
            ),
            Command("next_doubt", "&Next Doubtful Word", doubts.go_to_next, "Ctrl+Shift+J"),
            Command("replay", "Re&play What Was Said", doubts.replay, "Shift+F12"),
        ]

    def _read_aloud(self) -> list[Entry]:
        reader, completer = self._window.reader, self._window.completer
        return [
            Command(
                "read",
                "&Read Aloud or Stop",
                reader.toggle,
                "Ctrl+Shift+R",
                is_on=lambda: reader.reading,
                switched=reader.switched,
            ),
            Command("read_sentence", "Read the Sen&tence", reader.read_sentence, "Ctrl+Shift+T"),
            Command("read_all", "Read the &Document", reader.read_document, "Ctrl+Shift+A"),
            Command(
                "read_suggestion",
                "Read the Next &Suggestion",
                lambda: reader.read_suggestion([found.text for found in completer.suggestions]),
                "Ctrl+Shift+H",
            ),
        ]

    def _help(self) -> list[Entry]:
        return [
            Command(
                "shortcuts",
                "&Keyboard Shortcuts",
                lambda: dialogs.shortcuts(self._window, self.menus),
                "Ctrl+/",
                _Standard.HelpContents,
            ),
            Command("about", "&About", partial(dialogs.about, self._window), "Ctrl+Shift+B"),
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
