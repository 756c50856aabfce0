"""The parts of the main window, laid out and connected to each other."""

from pathlib import PurePath

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QFont, QGuiApplication
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.text.tokens import typed_word, word_tail
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.theme import Space, apply_theme
from oracle_desktop.ui.common.widgets import APP_NAME, column
from oracle_desktop.ui.editor.find_bar import FindBar
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.pointer.access import PointerAccess
from oracle_desktop.ui.profile.learning import Learning
from oracle_desktop.ui.profile.menu import ProfileMenu
from oracle_desktop.ui.review.panel import ReviewPanel
from oracle_desktop.ui.review.underlines import Underlines
from oracle_desktop.ui.shell.context_offer import ContextOffer
from oracle_desktop.ui.shell.status_bar import StatusBar
from oracle_desktop.ui.suggestions.completer import Completer
from oracle_desktop.ui.suggestions.score_panel import ScorePanel
from oracle_desktop.ui.voice.dictation import Dictation
from oracle_desktop.ui.voice.doubts import Doubts, readings_at_caret
from oracle_desktop.ui.voice.reader import Reader
from oracle_desktop.ui.voice.transcription import Transcription
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Jobs
from oracle_desktop.ui.workers.notices import Notices

_REVIEW_WIDTH, _SCORES_WIDTH = 23, 35
"""In heights of a line, so that a panel grows with the desktop's font."""


class Workspace(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = preferences = Preferences(self)
        apply_theme(preferences.now.theme)
        page = QWidget(self)
        self.notices = notices = Notices(page)
        self.jobs = Jobs(self)
        self.engine = engine = Engine(preferences, self.jobs, notices.tell, self)
        self.tabs = tabs = Tabs(preferences, self.jobs, notices, page)
        self.completer = Completer(engine, preferences, page)
        self.find_bar = FindBar(page)
        self.reader = Reader(preferences, self)
        self.dictation = Dictation(engine, preferences, tabs, notices, self.reader)
        self.doubts = Doubts(tabs, notices)
        self.transcription = Transcription(engine, tabs, notices, self.dictation.offer)
        self.review = ReviewPanel(engine, preferences, self)
        self.scores = ScorePanel(engine, lambda: tabs.current, self)
        self.learning = Learning(engine, preferences, tabs, notices)
        self.context_offer = ContextOffer(engine, preferences, notices)
        self.pointer = PointerAccess(preferences, self)
        profiles = ProfileMenu(preferences, self.engine, notices.tell, self)
        self.status = StatusBar(preferences, profiles, self.pointer.dwell, self)
        self._lay_out(page)
        self._connect()
        tabs.new()
        self._reconfigure()

    def _lay_out(self, page: QWidget) -> None:
        self.column = column(
            self.notices,
            self.tabs,
            self.find_bar,
            self.pointer.grip,
            self.completer.docked,
            self.pointer.tray,
            gap=Space.NONE,
        )
        self.column.setStretchFactor(self.tabs, 1)
        page.setLayout(self.column)
        self.setCentralWidget(page)
        self.setStatusBar(self.status)
        self.setAnimated(False)  # A sliding panel would move buttons under the pointer.
        for panel in (self.review, self.scores):
            self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, panel)
        self.tabifyDockWidget(self.review, self.scores)

    def _connect(self) -> None:
        self.jobs.failed.connect(self.notices.tell)
        self.preferences.failed.connect(self.notices.tell)
        self.preferences.changed.connect(self._reconfigure)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._reconfigure)
        self.tabs.created.connect(self._equip)
        self.tabs.switched.connect(self.completer.attach)
        self.tabs.switched.connect(self.review.follow)
        self.tabs.switched.connect(self.find_bar.follow)
        self.tabs.switched.connect(self.reader.follow)
        for bar in (self.completer.inline, self.completer.docked):
            bar.pointed.connect(self.reader.say_pointed)
        self.reader.failed.connect(self.notices.tell)
        self.completer.sources.append(readings_at_caret)
        self.completer.settled.connect(self.doubts.settle)
        self.doubts.playing.connect(self.dictation.ignore_sound)
        self.tabs.closing.connect(self.review.release)
        self.tabs.retitled.connect(self._describe)
        self.completer.asked.connect(self.scores.refresh)
        self.completer.saved_changed.connect(self.status.show_saved)
        self.review.queue.visited.connect(self.completer.dismiss)
        self.scores.chosen.connect(self.completer.insert)

    def _font(self) -> QFont:
        settings = self.preferences.now
        return QFont(settings.font_family or self.font().family(), settings.font_size)

    @Slot()
    def _reconfigure(self) -> None:
        apply_theme(self.preferences.now.theme)
        self.pointer.reconfigure()
        for bar in (self.completer.inline, self.completer.docked):
            bar.setFont(self._font())
        for document in self.tabs.documents():
            self._style(document)

    def _style(self, document: Document) -> None:
        document.setFont(self._font())
        document.set_lines(self.preferences.now.line_spacing, self.preferences.now.line_width)

    @Slot(Document)
    def _equip(self, document: Document) -> None:
        self._style(document)
        Underlines(document, self.engine, self.preferences)
        document.edited.connect(self._count)
        document.refused.connect(self.notices.tell)
        document.zoomed.connect(self.zoom)

    @Slot()
    def _count(self) -> None:
        self.status.describe(self.tabs.current)

    @Slot()
    def _describe(self) -> None:
        document = self.tabs.current
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        document.set_suffix(PurePath(document.name).suffix)
        self.setWindowModified(document.document().isModified())
        self._count()

    @Slot(int)
    def zoom(self, steps: int) -> None:
        size, sizes = self.preferences.now.font_size, CHOICES["font_size"]
        self.preferences.set(
            font_size=min(max(size + steps * max(1, size // 10), sizes[0]), sizes[-1])
        )

    def copy_all(self) -> None:
        """Copy the text. That keeps it as surely as saving does, so what was typed is learned."""
        QGuiApplication.clipboard().setText(self.tabs.current.text())
        self.learning.learn_typed(self.tabs.current)
        self.status.showMessage("Copied the whole text.", 2500)

    def clean_up(self) -> None:
        self.review.begin(self.tabs.current)
        self._widen(self.review, _REVIEW_WIDTH)

    def toggle_scores(self) -> None:
        self.scores.toggle()
        self._widen(self.scores, _SCORES_WIDTH)

    def _widen(self, panel: QDockWidget, lines: int) -> None:
        width = min(lines * self.fontMetrics().height(), self.width() // 2)
        self.resizeDocks([panel], [width], Qt.Orientation.Horizontal)

    def correct_word(self) -> None:
        self.tabs.current.customContextMenuRequested.emit(self.tabs.current.cursorRect().center())

    def word_at_caret(self) -> str:
        typed = typed_word(self.tabs.current.before_caret())
        return typed + word_tail(typed, self.tabs.current.after_caret())

    def switch_focus(self) -> None:
        stops = [self.tabs.current, self.review.queue, self.scores.table, self.find_bar.wanted]
        stops = [stop for stop in stops if stop.isVisible()]
        here = next((place for place, stop in enumerate(stops) if stop.hasFocus()), -1)
        stops[(here + 1) % len(stops)].setFocus()
