"""Lists, searches, adds and removes everything that the profile holds."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Slot
from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from oracle_desktop import Oracle, OracleError
from oracle_desktop.storage.profile import Profile
from oracle_desktop.ui.common.widgets import Dialog, button, configured, confirm, label, row
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

_SHOWN = 500
Rows = list[tuple[str, str]]


@dataclass
class Kind:
    title: str
    columns: tuple[str, str]
    help: str
    read: Callable[[Profile, str], Rows]
    add: Callable[[Profile, str, str], None]
    remove: Callable[[Profile, str], None]


def _matching(entries: dict[str, str], search: str) -> Rows:
    return [entry for entry in entries.items() if search.casefold() in " ".join(entry).casefold()]


WORDS = Kind(
    "&Words",
    ("Word", "Uses"),
    "A removed word is erased, and is neither learned nor suggested until you add it again.",
    lambda profile, search: [
        (word, f"{uses:,}") for word, uses in profile.words(search, _SHOWN + 1)
    ],
    lambda profile, word, _: profile.add_word(word),
    Profile.forget,
)
SNIPPETS = Kind(
    "&Snippets",
    ("Abbreviation", "Phrase"),
    "Type the abbreviation, and its phrase is the first suggestion.",
    lambda profile, search: _matching(profile.snippets(), search),
    Profile.set_snippet,
    Profile.remove_snippet,
)
CORRECTIONS = Kind(
    "C&orrections",
    ("Heard", "Meant"),
    "Cleanup makes these corrections again.",
    lambda profile, search: _matching(profile.corrections(), search),
    Profile.set_correction,
    Profile.remove_correction,
)


class Page(QWidget):
    def __init__(self, kind: Kind, engine: Engine, tabs: QTabWidget) -> None:
        super().__init__()
        tabs.addTab(self, kind.title)
        self._kind = kind
        self._engine = engine
        self._rows: dict[str, str] = {}
        self.search = configured(
            QLineEdit(placeholderText="Search", clearButtonEnabled=True), accessibleName="Search"
        )
        self.table = configured(
            QTreeWidget(),
            rootIsDecorated=False,
            uniformRowHeights=True,
            accessibleName=kind.title.replace("&", ""),
        )
        self.table.setHeaderLabels(kind.columns)
        self.table.setColumnWidth(0, 260 if kind is WORDS else 130)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.key = configured(
            QLineEdit(placeholderText=kind.columns[0]), accessibleName=kind.columns[0]
        )
        self.value = configured(
            QPlainTextEdit(placeholderText=kind.columns[1], tabChangesFocus=True),
            accessibleName=kind.columns[1],
        )
        self.value.setFixedHeight(self.fontMetrics().height() * (5 if kind is SNIPPETS else 2))
        self.message = label(kind.help, wrap=True, quiet=True)
        column = QVBoxLayout(self)
        for widget in (self.search, self.table, self.message, self.key, self.value):
            column.addWidget(widget)
        if kind is WORDS:
            self.value.hide()
        column.addLayout(
            row(button("&Add", self.add), button("&Remove Selected", self.remove), None)
        )
        self.key.returnPressed.connect(self.add if kind is WORDS else self.value.setFocus)
        self.search.textChanged.connect(self.refresh)
        self.table.itemSelectionChanged.connect(self._edit)
        engine.profile_changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        search, read = self.search.text().strip(), self._kind.read
        self._engine.run(
            Lane.PROFILE, lambda oracle, _: read(oracle.profile, search), self._show, owner=self
        )

    def _show(self, rows: Rows) -> None:
        self._rows = dict(rows)
        self.table.clear()
        self.table.addTopLevelItems(
            [QTreeWidgetItem([key, " ".join(value.split())]) for key, value in rows[:_SHOWN]]
        )
        self.message.setText(
            self._kind.help
            + f" The first {_SHOWN} are shown: search for others." * (len(rows) > _SHOWN)
        )

    @Slot()
    def _edit(self) -> None:
        for item in self.table.selectedItems()[:1]:
            self.key.setText(item.text(0))
            self.value.setPlainText(self._rows[item.text(0)])

    @Slot()
    def add(self) -> None:
        add, key, value = self._kind.add, self.key.text(), self.value.toPlainText()
        self._change(lambda profile: add(profile, key, value))

    def remove(self) -> None:
        remove, keys = self._kind.remove, [item.text(0) for item in self.table.selectedItems()]
        self._change(lambda profile: [remove(profile, key) for key in keys])

    def _change(self, change: Callable[[Profile], object]) -> None:
        def work(oracle: Oracle, _: object) -> str:
            try:
                change(oracle.profile)
            except OracleError as error:
                return str(error)
            return ""

        def done(error: str) -> None:
            if error:
                self.message.setText(error)
                return
            self.key.clear()
            self.value.clear()
            self._engine.profile_changed.emit()

        self._engine.run(Lane.PROFILE, work, done, owner=self)


class MyWordsDialog(Dialog):
    def __init__(self, engine: Engine, profile: str, parent: QWidget) -> None:
        tabs = QTabWidget()
        super().__init__(
            f"My Words: {profile}", tabs, parent, button("Wipe &Everything…", lambda: self.wipe())
        )
        self.words, self.snippets, self.corrections = (
            Page(kind, engine, tabs) for kind in (WORDS, SNIPPETS, CORRECTIONS)
        )
        self._engine = engine
        self.resize(520, 540)

    def wipe(self) -> None:
        message = "Erase every word, snippet and correction in this profile? This cannot be undone."
        if confirm(self, message, "Erase Everything", cautious=True):
            self._engine.change_profile(lambda oracle: oracle.profile.wipe())
