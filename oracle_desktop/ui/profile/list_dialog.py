"""Adds many entries to My Words at once, from a list that is pasted or in a file."""

from pathlib import Path

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.learning.lists import read_list_file
from oracle_desktop.storage.profile import Profile
from oracle_desktop.ui.common.widgets import Dialog, button, column, configured, holding, label
from oracle_desktop.ui.profile.changes import Message, attempt
from oracle_desktop.ui.profile.kinds import Kind
from oracle_desktop.ui.workers.engine import Engine

_FILTER = "Lists (*.txt *.csv *.tsv *.dic);;All files (*)"


class ListDialog(Dialog):
    added = Signal(int)

    def __init__(self, kind: Kind, engine: Engine, parent: QWidget, text: str = "") -> None:
        box = configured(
            QPlainTextEdit(text),
            placeholderText="Paste your list here",
            tabChangesFocus=True,
            accessibleName="List",
        )
        message = Message("")
        body = holding(column(label(kind.list_help, wrap=True), box, message))
        add = button("&Add All", lambda: self.add(), kind="primary")
        load = button("Open a &File…", lambda: self.choose_file())
        super().__init__(f"Add a List of {kind.noun.title()}s", body, parent, add, load)
        self.box, self.message = box, message
        self._kind = kind
        self._engine = engine
        self.resize(480, 400)
        box.setFocus()

    def choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a List", str(Path.home()), _FILTER)[0]:
            attempt(
                self._engine,
                self.message,
                lambda _: read_list_file(Path(name)),
                self.box.setPlainText,
            )

    @Slot()
    def add(self) -> None:
        kind, text = self._kind, self.box.toPlainText()

        def add_all(profile: Profile) -> int:
            if not (entries := kind.read_list(text)):
                raise OracleError("The list is empty. Paste one, or open a file.")
            kind.add(profile, entries)
            return len(entries)

        attempt(self._engine, self.message, add_all, self._finish)

    def _finish(self, count: int) -> None:
        self.added.emit(count)
        self.accept()
