"""Lists, searches, adds and removes everything that the profile holds."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    Dialog,
    EmptyState,
    button,
    column,
    configured,
    confirm,
    counted,
    label,
    row,
)
from oracle_desktop.ui.profile.changes import Message, attempt
from oracle_desktop.ui.profile.kinds import CORRECTIONS, SHOWN, SNIPPETS, WORDS, Entries, Kind
from oracle_desktop.ui.profile.list_dialog import ListDialog
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

_PREVIEW = 200
"""The characters of a phrase that its row shows."""


class Page(QWidget):
    """A search over a table, and under it the fields that add or change an entry."""

    def __init__(self, kind: Kind, engine: Engine) -> None:
        super().__init__()
        self._kind = kind
        self._engine = engine
        self._entries: Entries = {}
        self.search = configured(
            QLineEdit(), placeholderText="Search", clearButtonEnabled=True, accessibleName="Search"
        )
        self.remove_button = button("&Remove", self.remove)
        self.table, self.empty = _table(kind), EmptyState(kind.icon, "")
        self._listing = QStackedWidget()
        self._listing.addWidget(self.table)
        self._listing.addWidget(self.empty)
        self._more = label(f"The first {SHOWN} are shown. Search for others.", quiet=True)
        self.key = configured(
            QLineEdit(), placeholderText=kind.examples[0], accessibleName=kind.columns[0]
        )
        self.value = configured(
            QPlainTextEdit(),
            placeholderText=kind.examples[1],
            accessibleName=kind.columns[1],
            tabChangesFocus=True,
        )
        self.add_button = button("&Add", self.add, kind="primary")
        self.message = Message(kind.help)
        self._lay_out()

        self.key.returnPressed.connect(self.value.setFocus if kind.value_lines else self.add)
        self.key.textChanged.connect(self._key_changed)
        self.search.textChanged.connect(self.refresh)
        self.table.itemSelectionChanged.connect(self._selected)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.table, self.remove)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        engine.profile_changed.connect(self.refresh)
        self._key_changed("")
        self._show({})
        self._listing.setCurrentWidget(self.table)  # Until it is known to be empty.
        self.refresh()

    def _lay_out(self) -> None:
        top = row(self.search, button("Add a &List…", self.open_list), self.remove_button)
        fields = row(column(self.key, self.value), adding := column(self.add_button))
        adding.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.setLayout(page := column(top, self._listing, self._more, fields, self.message))
        page.setContentsMargins(0, Space.M, 0, 0)
        page.setStretchFactor(self._listing, 1)
        more_lines = (self._kind.value_lines - 1) * self.fontMetrics().lineSpacing()
        self.value.setFixedHeight(self.key.sizeHint().height() + max(0, more_lines) + Space.S)
        self.value.setVisible(self._kind.value_lines > 0)

    @Slot()
    def refresh(self) -> None:
        search, read = self.search.text().strip(), self._kind.read
        self._engine.run(
            Lane.PROFILE, lambda oracle, _: read(oracle.profile, search), self._show, owner=self
        )

    def _show(self, entries: Entries) -> None:
        kind, self._entries = self._kind, entries
        self.table.clear()
        for key, text in list(entries.items())[:SHOWN]:
            QTreeWidgetItem(self.table, [key, " ".join(text[:_PREVIEW].split())])
        self.remove_button.setEnabled(False)
        self._more.setVisible(len(entries) > SHOWN)
        if self.search.text().strip():
            self.empty.say("search", f"No {kind.noun} matches", "Try fewer letters.")
        else:
            self.empty.say(kind.icon, f"No {kind.noun}s yet", kind.when_empty)
        self._listing.setCurrentWidget(self.table if entries else self.empty)

    @Slot()
    def _selected(self) -> None:
        items = self.table.selectedItems()
        self.remove_button.setEnabled(bool(items))
        if len(items) == 1:
            self.key.setText(items[0].text(0))
            self.value.setPlainText(self._entries.get(items[0].text(0), ""))

    @Slot(str)
    def _key_changed(self, text: str) -> None:
        if "\n" in text.strip():  # A list was pasted. The field may have cut it short.
            self.key.clear()
            self.open_list(QGuiApplication.clipboard().text())
            return
        self.add_button.setEnabled(bool(text.strip()))
        self.add_button.setText("S&ave" if text in self._entries else "&Add")
        self.message.tell(self._kind.help)

    @Slot()
    def add(self) -> None:
        add, entry = self._kind.add, {self.key.text(): self.value.toPlainText()}
        attempt(self._engine, self.message, lambda profile: add(profile, entry), self._clear)

    @Slot()
    def remove(self) -> None:
        remove, keys = self._kind.remove, [item.text(0) for item in self.table.selectedItems()]
        question = f"Remove {counted(len(keys), self._kind.noun)}? This cannot be undone."
        if len(keys) == 1 or (keys and confirm(self, question, "Remove", cautious=True)):
            attempt(self._engine, self.message, lambda profile: remove(profile, keys), self._clear)

    def _clear(self, _: None) -> None:
        self.key.clear()
        self.value.clear()
        self.key.setFocus()

    def open_list(self, text: str = "") -> None:
        dialog = ListDialog(self._kind, self._engine, self, text)
        dialog.added.connect(self._list_added)
        dialog.open()

    @Slot(int)
    def _list_added(self, count: int) -> None:
        self.message.tell(f"Added {counted(count, self._kind.noun)}.")


def _table(kind: Kind) -> QTreeWidget:
    table = configured(
        QTreeWidget(),
        rootIsDecorated=False,
        uniformRowHeights=True,
        selectionMode=QTreeWidget.SelectionMode.ExtendedSelection,
        headerLabels=kind.columns,
        accessibleName=f"{kind.noun.title()}s",
    )
    if kind.value_lines:
        table.setColumnWidth(0, 180)
    else:
        table.header().setStretchLastSection(False)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table


class MyWordsDialog(Dialog):
    def __init__(self, engine: Engine, profile: str, parent: QWidget) -> None:
        tabs = configured(QTabWidget(), accessibleName="My Words")
        wipe = button("Erase &Everything…", lambda: self.wipe(), kind="danger")
        super().__init__(f"My Words: {profile}", tabs, parent, wipe)
        self._engine = engine
        kinds = WORDS, SNIPPETS, CORRECTIONS
        self.words, self.snippets, self.corrections = pages = [Page(k, engine) for k in kinds]
        for kind, page in zip(kinds, pages, strict=True):
            tabs.addTab(page, kind.title)
        self.resize(600, 540)
        self.words.key.setFocus()

    def wipe(self) -> None:
        message = "Erase every word, snippet and correction in this profile? This cannot be undone."
        if confirm(self, message, "Erase Everything", cautious=True):
            self._engine.change_profile(lambda oracle: oracle.profile.wipe())
