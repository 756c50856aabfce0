"""Decides what the window learns: what was typed and kept, and the files that the user picks."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QFileDialog

from oracle_desktop import Oracle
from oracle_desktop.learning.private_mode import PRIVATE
from oracle_desktop.text.prose import open_fence
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import show_text
from oracle_desktop.ui.editor.mirror import Positions
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.tabs import Tabs
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane
from oracle_desktop.ui.workers.notices import Notices

if TYPE_CHECKING:
    from oracle_desktop.learning.files import Report

_AROUND = 5000
"""Characters read around typed text, since what comes before can mark it as a secret."""


class Learning(QObject):
    def __init__(
        self, engine: Engine, preferences: Preferences, tabs: Tabs, notices: Notices
    ) -> None:
        super().__init__(tabs)
        self._engine = engine
        self._preferences = preferences
        self._tabs = tabs
        self._notices = notices
        tabs.created.connect(self._watch)
        preferences.changed.connect(self._reconfigure)

    @Slot(Document)
    def _watch(self, document: Document) -> None:
        document.records_typing = self._preferences.learns
        document.saved.connect(partial(self.learn_typed, document))

    @Slot(object)
    def _reconfigure(self, names: set[str]) -> None:
        if names & {"private", "learning", "profile"}:
            for document in self._tabs.documents():
                document.records_typing = self._preferences.learns
                document.mirror.take_typed()  # It was typed under other terms.

    def learn_typed(self, document: Document) -> None:
        """Learn what was typed since the last time, and is still there."""
        if runs := document.mirror.take_typed():
            start = max(0, runs[0][0] - _AROUND)
            above, text = document.text(0, start), document.text(start, runs[-1][1] + _AROUND)

            def learn(oracle: Oracle) -> None:
                fence, place = open_fence(above), Positions(text, start).from_qt
                spans = [(len(fence) + place(a), len(fence) + place(b)) for a, b in runs]
                oracle.learn(fence + text, spans)

            self._engine.change_profile(learn)

    def choose_files(self) -> None:
        from oracle_desktop.formats.writing import WRITING_SUFFIXES

        kinds = f"Writing and mail (*{' *'.join(WRITING_SUFFIXES)});;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(
            self._tabs, "Learn from Files", str(Path.home()), kinds
        )
        self.learn_files(names)

    def choose_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(self._tabs, "Learn from a Folder", str(Path.home()))
        self.learn_files([name] * bool(name))

    def learn_files(self, names: list[str]) -> None:
        if not names:
            return
        if self._preferences.now.private:
            self._notices.tell(PRIVATE)
            return
        start = partial(
            self._engine.run,
            Lane.LONG,
            lambda oracle, progress: oracle.learn_files(names, progress),
            self._report,
        )
        self._notices.track("Learning from your files…", start)

    def _report(self, report: "Report") -> None:
        self._engine.profile_changed.emit()
        reasons = "\n".join(f"{path}: {reason}" for path, reason in report.skipped)
        more = (
            {"Show Skipped": lambda: show_text(self._tabs, "Skipped Files", reasons)}
            if reasons
            else {}
        )
        self._notices.post(report.summary, {**more, "Dismiss": lambda: None})
