"""The window's `Oracle`, which every thread and lane gets from here."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from oracle_desktop import Correction, Oracle, OracleError
from oracle_desktop.errors import Progress
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage import profiles
from oracle_desktop.storage.settings import Settings
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.workers.jobs import Job, Jobs, Lane
from oracle_desktop.ui.workers.suggestion_thread import Request, SuggestionThread

T = TypeVar("T")

_ENGINE_SETTINGS = {"profile", "database", "context_model", "filter_offensive", "spelling"}


class Engine(QObject):
    """Opens an `Oracle` in the background, and a new one whenever the settings call for it."""

    reopened = Signal()
    profile_changed = Signal()
    noticed = Signal(str)

    def __init__(
        self, preferences: Preferences, jobs: Jobs, tell: Callable[[str], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.jobs = jobs
        self._opened: list[Future[Oracle]] = []
        """Those that are not closed yet. The last is the present one."""
        self.suggestions = SuggestionThread(lambda: self._opened[-1].result(), self)
        self.suggestions.noticed.connect(tell)
        self.noticed.connect(tell)
        self.suggestions.start()
        self._warmed: Future[Oracle] | None = None
        self.suggestions.answered.connect(self._warm_up)
        self.reopen()
        preferences.changed.connect(self._reconfigure)

    @Slot(object)
    def _reconfigure(self, names: set[str]) -> None:
        if names & _ENGINE_SETTINGS:
            self.reopen()

    def reopen(self) -> None:
        settings, users, opening = self._preferences.now, self.jobs.futures(), Future[Oracle]()
        old = self._opened[-1] if self._opened else None
        self._opened.append(opening)
        self.jobs.start(
            Lane.KEYS, lambda _: self._open(settings, opening), lambda _: self.reopened.emit()
        )
        if old:
            self.jobs.start(Lane.LONG, lambda _: self._close(old, [opening, *users]))

    @Slot()
    def _warm_up(self) -> None:
        """Load what misspellings need, only after the first suggestions, which it would delay."""
        if self._warmed is not self._opened[-1]:
            self._warmed = self._opened[-1]
            self.run(Lane.LONG, lambda oracle, _: oracle.warm_up())

    def _open(self, settings: Settings, opening: Future[Oracle]) -> None:
        def attempt(database: str) -> Oracle:
            return Oracle(
                profiles.folder_of(settings.profile),
                settings.context_model and CONTEXT_MODEL.is_installed(),
                database=database,
                filter_offensive=settings.filter_offensive,
                spelling=settings.spelling,
                spare_cores=1,  # For the keys.
            )

        try:
            try:
                opening.set_result(attempt(settings.database))
            except OracleError as error:
                if not settings.database:
                    raise
                self.noticed.emit(f"{error} The bundled database is in use.")
                opening.set_result(attempt(""))
        except Exception as error:  # Whoever uses the future reports it.
            opening.set_exception(error)

    def _close(self, oracle: Future[Oracle], after: Sequence[Future[Any]] = ()) -> None:
        wait(after)
        if not oracle.exception():
            with self.suggestions.serving:
                oracle.result().close()
        if oracle is not self._opened[-1]:
            self._opened.remove(oracle)

    def once_retired(self, work: Callable[[], T], done: Callable[[T], object]) -> Job:
        """Run `work` when the jobs now under way, and so every replaced `Oracle`, have ended.

        Windows cannot delete a file that one of them has open.
        """
        earlier = self.jobs.futures()

        def run(_: Progress) -> T:
            wait(earlier)
            return work()

        return self.jobs.start(Lane.LONG, run, done)

    def ask(self, number: int, text: str, just_taken: bool = False) -> None:
        settings = self._preferences.now
        limit, ghost, endings = settings.suggestions, settings.ghost_text, settings.endings
        self.suggestions.ask(
            Request(number, text, limit, ghost, just_taken and endings, time.monotonic())
        )

    def run(
        self,
        lane: Lane,
        work: Callable[[Oracle, Progress], T],
        done: Callable[[T], object] | None = None,
        **more: Any,
    ) -> Job:
        """Start a job on the `Oracle` of the present settings."""
        oracle = self._opened[-1]
        return self.jobs.start(lane, lambda progress: work(oracle.result(), progress), done, **more)

    def stream(
        self,
        work: Callable[[Oracle, Progress], Iterable[T]],
        each: Callable[[T], object],
        **more: Any,
    ) -> Job:
        """Start a stream on the `Oracle` of the present settings."""
        oracle = self._opened[-1]
        return self.jobs.stream(lambda progress: work(oracle.result(), progress), each, **more)

    def change_profile(self, change: Callable[[Oracle], object]) -> Job:
        return self.run(
            Lane.PROFILE, lambda oracle, _: change(oracle), lambda _: self.profile_changed.emit()
        )

    def remember(self, correction: Correction, chosen: str) -> Callable[[], object]:
        """Remember an accepted correction. Return a function that takes it back."""
        undo: list[Callable[[], None]] = []  # Filled in the lane, whose jobs run in order.
        if self._preferences.learns:
            self.change_profile(lambda oracle: undo.append(oracle.remember(correction, chosen)))
        return lambda: self.change_profile(lambda _: undo and undo.pop()())

    def close(self) -> None:
        self.suggestions.stop()
        self.jobs.close()
        for oracle in list(self._opened):
            self._close(oracle)
