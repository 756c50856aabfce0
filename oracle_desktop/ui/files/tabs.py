"""The open documents: opening, closing, and bringing them back at the next launch."""

import html
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QFileDialog, QTabBar, QTabWidget, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import documents
from oracle_desktop.storage.drafts import Drafts, Origin
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import configured, counted, icon_button, literal
from oracle_desktop.ui.files.document import FILTERS, UNTITLED, Document
from oracle_desktop.ui.workers.jobs import Jobs
from oracle_desktop.ui.workers.notices import Notices

_RECENT = 10


class Tabs(QTabWidget):
    created = Signal(Document)
    switched = Signal(Document)
    closing = Signal(Document)
    retitled = Signal()

    def __init__(
        self, preferences: Preferences, jobs: Jobs, notices: Notices, parent: QWidget
    ) -> None:
        super().__init__(parent, movable=True, elideMode=Qt.TextElideMode.ElideNone)
        configured(self, objectName="documents")
        self._preferences = preferences
        self._jobs = jobs
        self._notices = notices
        self.drafts = Drafts()
        self._noticed: dict[str, object] = {}
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setDrawBase(False)
        self.currentChanged.connect(self._switch)

    @property
    def current(self) -> Document:
        return self.documents()[self.currentIndex()]

    def documents(self) -> list[Document]:
        return [
            page for page in map(self.widget, range(self.count())) if isinstance(page, Document)
        ]

    def _create(self) -> Document:
        document = Document(self.drafts, self._jobs, self)
        document.hide()
        self.created.emit(document)
        return document

    def _add(self, document: Document) -> Document:
        place = self.addTab(document, "")
        close = icon_button("close", "Close tab", lambda: self.close_document(document))
        close.setParent(self.tabBar())  # In PySide6 6.8 the next line does not keep it alive.
        self.tabBar().setTabButton(place, QTabBar.ButtonPosition.RightSide, close)
        document.modificationChanged.connect(self._retitle)
        document.drafted.connect(self._retitle)
        document.saved.connect(self._remember)
        self.setCurrentIndex(place)
        self._retitle()
        return document

    def new(self) -> Document:
        document, taken = self._create(), {other.name for other in self.documents()}
        names = (UNTITLED, *(f"{UNTITLED} {number}" for number in range(2, len(taken) + 2)))
        document.untitled = next(name for name in names if name not in taken)
        return self._add(document)

    def choose_files(self) -> None:
        folder = self.current.origin.path.parent if self.current.origin.path else Path.home()
        self.open_all(
            map(Path, QFileDialog.getOpenFileNames(self, "Open", str(folder), FILTERS)[0])
        )

    def open_all(self, paths: Iterable[Path], *, may_be_new: bool = False) -> None:
        for path in paths:
            try:
                self._open(Path(os.path.abspath(path)), may_be_new)
            except OracleError as error:
                self._notices.tell(str(error))

    def _open(self, path: Path, may_be_new: bool) -> None:
        for other in self.documents():
            if other.origin.path and os.path.realpath(other.origin.path) == os.path.realpath(path):
                self.setCurrentWidget(other)
                return
        document = self._create()
        try:
            if may_be_new and not os.path.lexists(path):
                document.origin.path = path
            else:
                document.open(path)
        except OracleError:
            document.deleteLater()
            raise
        self._add_loaded(document)
        self._remember()

    def _add_loaded(self, document: Document) -> None:
        """Add a document, in place of the empty page if that is all there is."""
        [first, *others] = self.documents()
        self._add(document)
        if not (others or first.origin.path or first.revision):
            self.close_document(first)

    def restore(self, paths: list[Path]) -> None:
        """Bring back unsaved work, the last open files and `paths`."""
        last = [Path(name) for name in self._preferences.now.open_files if os.path.isfile(name)]
        recovered = sum(self._recover(*draft) for draft in list(self.drafts.recover()))
        showing = self.current
        self.open_all(last)
        if recovered:
            self.setCurrentWidget(showing)
            self._notices.tell(
                f"Unsaved text is back in {counted(recovered, 'tab')}. Save it to keep it."
            )
        for path in self.drafts.unreadable:
            self._notices.tell(f"A draft could not be read, and was left at {path}")
        self.open_all(paths, may_be_new=True)

    def _recover(self, name: str, origin: Origin, text: str) -> bool:
        with suppress(OracleError):
            if (
                origin.path
                and documents.unify_newlines(documents.read_text(origin.path)[0])[0] == text
            ):
                self.drafts.remove(name)  # The save got through.
                return False
        document = self._create()
        try:
            document.load(text)
        except OracleError as error:
            self._notices.tell(f"A draft could not be opened, and was kept. {error}")
            return False
        document.draft_name, document.origin = name, origin
        document.document().setModified(True)
        self._add_loaded(document)
        return True

    def close_document(self, document: Document) -> None:
        self.setCurrentWidget(document)
        if document.may_close():
            if self.count() == 1:
                self.new()
            self.closing.emit(document)
            self.removeTab(self.indexOf(document))
            document.drop_draft()
            document.deleteLater()
            self._remember()

    def may_quit(self) -> bool:
        for document in self.documents():
            if document.modified:
                self.setCurrentWidget(document)
                if not document.may_close():
                    return False
        for document in self.documents():
            document.drop_draft()
        return True

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def notice_outside_changes(self) -> None:
        """Tell the user, once for each change, that another program has touched the file."""
        document = self.current
        path = document.origin.path
        if not (path and document.changed_outside()):
            return
        stamp = documents.stamp(path)
        if self._noticed.get(document.draft_name, ()) == stamp:
            return
        self._noticed[document.draft_name] = stamp
        if stamp is None:
            document.document().setModified(True)
            self._notices.tell(f"{path.name} was moved or deleted. Save it to keep this text.")
        else:
            actions = {"Reload": lambda: self._reload(document), "Keep Mine": lambda: None}
            self._notices.post(f"{path.name} was changed by another program.", actions)

    def _reload(self, document: Document) -> None:
        if document in self.documents():
            try:
                document.reload()
            except OracleError as error:
                self._notices.tell(str(error))

    @Slot()
    def _switch(self) -> None:
        self.current.setFocus()
        self.switched.emit(self.current)
        self.retitled.emit()
        self.notice_outside_changes()

    @Slot()
    def _retitle(self) -> None:
        for place, document in enumerate(self.documents()):
            text = "• " * document.document().isModified() + literal(document.label)
            if text != self.tabText(place):  # Setting it lays the tabs out again.
                self.setTabText(place, text)
            self.setTabToolTip(
                place, f"<p>{html.escape(str(document.origin.path or document.name))}</p>"
            )
        self.retitled.emit()

    @Slot()
    def _remember(self) -> None:
        names = tuple(
            str(d.origin.path) for d in self.documents() if d.origin.path and d.origin.stamp
        )
        newest = [name for name in names if Path(name) == self.current.origin.path]
        recent = tuple(dict.fromkeys((*newest, *self._preferences.now.recent_files)))[:_RECENT]
        self._preferences.set(open_files=names, recent_files=recent)
        self._retitle()
