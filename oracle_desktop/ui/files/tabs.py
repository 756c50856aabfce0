"""The open documents: opening, closing, and bringing them back at the next launch."""

import html
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QFileDialog, QTabBar, QTabWidget, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import documents, saving
from oracle_desktop.storage.documents import DoubtfulEncoding, Stamp
from oracle_desktop.storage.drafts import Draft, Drafts
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import configured, counted, icon_button, literal
from oracle_desktop.ui.files.document import UNTITLED, Document
from oracle_desktop.ui.files.encoding_dialog import EncodingDialog
from oracle_desktop.ui.files.opening import open_file
from oracle_desktop.ui.workers.jobs import Jobs
from oracle_desktop.ui.workers.notices import Notices

_RECENT = 10
_WIDEST_LABEL = 200
"""In pixels."""
_DOCUMENTS = (".txt", ".md", ".docx", ".srt", ".vtt", ".json", ".eml")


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
        self.openers: list[Callable[[Path], bool]] = []
        """Each is offered every file first, and returns True if it takes it."""
        self._filters: dict[str, tuple[str, ...]] = {"Documents and transcripts": _DOCUMENTS}
        self._noticed: dict[str, Stamp] = {}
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
        document.draft.failed.connect(self._notices.tell)
        document.hide()
        self.created.emit(document)
        return document

    def _add(self, document: Document) -> Document:
        place = self.addTab(document, "")
        close = icon_button("close", "Close tab", lambda: self.close_document(document))
        close.setParent(self.tabBar())  # In PySide6 6.8 the next line does not keep it alive.
        self.tabBar().setTabButton(place, QTabBar.ButtonPosition.RightSide, close)
        document.modificationChanged.connect(self._retitle)
        document.draft.updated.connect(self._retitle)
        document.saved.connect(partial(self._list, document))
        self.setCurrentIndex(place)
        self._retitle()
        return document

    def new(self, name: str = "") -> Document:
        document, taken = self._create(), {other.name for other in self.documents()}
        names = (UNTITLED, *(f"{UNTITLED} {number}" for number in range(2, len(taken) + 2)))
        document.untitled = name or next(free for free in names if free not in taken)
        return self._add(document)

    def add_filter(self, name: str, suffixes: Iterable[str]) -> None:
        """Show more files in the Open dialog: those that one of `openers` takes."""
        self._filters[name] = tuple(suffixes)

    def choose_files(self) -> None:
        folder = self.current.origin.path.parent if self.current.origin.path else Path.home()
        kinds = {"All that opens here": sum(self._filters.values(), ()), **self._filters}
        filters = [f"{name} (*{' *'.join(suffixes)})" for name, suffixes in kinds.items()]
        names, _ = QFileDialog.getOpenFileNames(
            self, "Open", str(folder), ";;".join([*filters, "All files (*)"])
        )
        self.open_all(map(Path, names))

    def open_all(self, paths: Iterable[Path], *, may_be_new: bool = False) -> None:
        for path in (Path(os.path.abspath(path)) for path in paths):
            if not any(opener(path) for opener in self.openers):
                self._read(path, partial(self._open, path, may_be_new))

    def _read(
        self, path: Path, read: Callable[[str | None], None], codec: str | None = None
    ) -> None:
        """Call `read` with a codec. If that fails, say why, and offer a choice where one helps."""
        try:
            read(codec)
        except DoubtfulEncoding as error:
            choose = partial(self._choose_encoding, path, error.likely, read)
            message = f"{error} It was left unchanged."
            self._notices.post(message, {"Choose Encoding…": choose, "Dismiss": lambda: None})
        except OracleError as error:
            self._notices.tell(str(error))

    def _choose_encoding(
        self, path: Path, likely: Sequence[str], read: Callable[[str | None], None]
    ) -> None:
        try:
            EncodingDialog(path, likely, partial(self._read, path, read), self).open()
        except OracleError as error:
            self._notices.tell(str(error))

    def reopen_with_encoding(self) -> None:
        origin = self.current.origin
        if origin.path and not origin.word:
            reload = partial(self._reload, self.current)
            self._choose_encoding(origin.path, [origin.encoding.codec], reload)
        else:
            self._notices.tell("Only a text file that was opened has an encoding to choose.")

    def _open(self, path: Path, may_be_new: bool, codec: str | None) -> None:
        for other in self.documents():
            if other.origin.path and os.path.realpath(other.origin.path) == os.path.realpath(path):
                self.setCurrentWidget(other)
                return
        document = self._create()
        try:
            if may_be_new and not os.path.lexists(path):
                document.origin = replace(document.origin, path=path)
            else:
                document.open(path, codec)
        except OracleError:
            document.deleteLater()
            raise
        document.private = self._is_private(document)
        self._add_loaded(document)
        self._list(document)

    def _add_loaded(self, document: Document) -> None:
        """Add a document, in place of the empty page if that is all there is."""
        [first, *others] = self.documents()
        self._add(document)
        if not (others or first.origin.path or first.revision):
            self.close_document(first)

    def restore(self, paths: list[Path]) -> None:
        """Bring back unsaved work, the last open files and `paths`."""
        saving.finish_interrupted_saves()
        last = [Path(name) for name in self._preferences.now.open_files if os.path.isfile(name)]
        recovered = sum(map(self._recover, self.drafts.recover()))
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

    def _recover(self, draft: Draft) -> bool:
        name, origin, text = draft
        with suppress(OracleError):
            if origin.path and open_file(origin.path, origin.encoding.codec).text == text:
                self.drafts.removal(name)()  # The save got through.
                return False
        document = self._create()
        document.load(text)
        document.draft.name, document.origin = name, origin
        document.private = str(origin.path) not in self._preferences.now.open_files
        document.document().setModified(True)
        self._add_loaded(document)
        return True

    def write_drafts(self) -> bool:
        """Write every draft at once, without the event loop. Return whether all were written."""
        written = True
        for document in self.documents():
            try:
                document.draft.write_now()
            except OracleError:
                written = False
        return written

    def close_document(self, document: Document) -> None:
        self.setCurrentWidget(document)
        if document.may_close():
            if self.count() == 1:
                self.new()
            self.closing.emit(document)
            self.removeTab(self.indexOf(document))
            document.discard_changes()
            document.deleteLater()
            self._list_open_files()

    def may_quit(self) -> bool:
        for document in self.documents():
            if document.modified:
                self.setCurrentWidget(document)
                if not document.may_close():
                    return False
        for document in self.documents():
            document.discard_changes()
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
        if self._noticed.get(document.draft.name, ()) == stamp:
            return
        self._noticed[document.draft.name] = stamp
        if stamp is None:
            document.document().setModified(True)
            self._notices.tell(f"{path.name} was moved or deleted. Save it to keep this text.")
        else:
            reload = partial(self._read, path, partial(self._reload, document))
            message = f"{path.name} was changed by another program."
            self._notices.post(message, {"Reload": reload, "Keep Mine": lambda: None})

    def _reload(self, document: Document, codec: str | None) -> None:
        if document in self.documents():
            document.reload(codec)
            self._retitle()

    @Slot()
    def _switch(self) -> None:
        self.current.setFocus()
        self.switched.emit(self.current)
        self.retitled.emit()
        self.notice_outside_changes()

    @Slot()
    def _retitle(self) -> None:
        for place, document in enumerate(self.documents()):
            label = self.fontMetrics().elidedText(
                document.label, Qt.TextElideMode.ElideMiddle, _WIDEST_LABEL
            )
            text = "• " * document.document().isModified() + literal(label)
            if text != self.tabText(place):  # Setting it lays the tabs out again.
                self.setTabText(place, text)
            self.setTabToolTip(
                place, f"<p>{html.escape(str(document.origin.path or document.name))}</p>"
            )
        self.retitled.emit()

    def _is_private(self, document: Document) -> bool:
        """A file that was on the list of open files before private mode began stays on it."""
        settings = self._preferences.now
        return settings.private and str(document.origin.path) not in settings.open_files

    def _list(self, document: Document) -> None:
        """Put a file that was just opened or saved on the lists, unless in private mode."""
        settings, name = self._preferences.now, str(document.origin.path)
        document.private = self._is_private(document)
        if document.origin.stamp and not settings.private:
            recent = tuple(dict.fromkeys((name, *settings.recent_files)))
            self._preferences.set(recent_files=recent[:_RECENT])
        self._list_open_files()

    def _list_open_files(self) -> None:
        origins = (document.origin for document in self.documents() if not document.private)
        self._preferences.set(open_files=tuple(str(one.path) for one in origins if one.stamp))
        self._retitle()
