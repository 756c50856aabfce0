"""Keeps a draft of a document's unsaved text up to date."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.drafts import Drafts, Origin, new_name
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.workers.jobs import Job, Jobs, Lane

_DELAY = 700
"""Milliseconds from an edit to its draft, and between tries on a disk that fails."""


class DraftKeeper(QObject):
    updated = Signal()
    failed = Signal(str)

    def __init__(
        self, editor: Editor, unsaved: Callable[[], Origin | None], drafts: Drafts, jobs: Jobs
    ) -> None:
        """`unsaved` returns the text's origin while it needs a draft, and otherwise None."""
        super().__init__(editor)
        self.name = new_name()
        self._mirror, self._unsaved, self._drafts, self._jobs = editor.mirror, unsaved, drafts, jobs
        self._writing: Job | None = None
        self._trouble = ""
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._update)
        editor.edited.connect(self._update_soon)
        editor.modificationChanged.connect(self._update_soon)

    def write_now(self) -> None:
        """Write the draft on this thread, whatever the background is doing."""
        if origin := self._unsaved():
            self._drafts.writing(self.name, origin, self._mirror.text().encode("utf-16-le"))()

    def remove(self) -> None:
        self._timer.stop()
        removal = self._drafts.removal(self.name)
        self._jobs.start(Lane.DRAFTS, lambda _: removal())

    @Slot()
    def _update_soon(self) -> None:
        if not self._timer.isActive():  # Steady typing must not put it off.
            self._timer.start()

    @Slot()
    def _update(self) -> None:
        if self._writing and not self._writing.finished:
            self._timer.start()  # The disk is slow, and the last snapshot is still in use.
        elif origin := self._unsaved():
            write = self._drafts.writing(self.name, origin, self._mirror.snapshot())
            self._writing = self._jobs.start(
                Lane.DRAFTS, lambda _: _trouble_of(write), self._written, owner=self
            )
        else:
            self.remove()
        self.updated.emit()

    def _written(self, trouble: str) -> None:
        if trouble:
            self._update_soon()
            if trouble != self._trouble:
                self.failed.emit(f"{trouble} Until that works, a crash would lose unsaved text.")
        self._trouble = trouble


def _trouble_of(write: Callable[[], None]) -> str:
    try:
        write()
    except OracleError as error:
        return str(error)
    return ""
