"""The window's `Oracle`, and the thread that asks it for suggestions."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from oracle_desktop import Correction, Oracle, OracleError, Suggestion
from oracle_desktop.errors import Progress
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage import profiles
from oracle_desktop.storage.settings import Settings
from oracle_desktop.text.spacing import insertion
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.workers.jobs import Job, Jobs, Lane

T = TypeVar("T")

_PATIENCE = 0.006
"""Seconds after a key for which the context model is awaited. The frame still needs painting."""
_PHRASE_PATIENCE = 0.15
_LONGEST_PHRASE = 8
_ENGINE_SETTINGS = {"profile", "database", "context_model", "filter_offensive"}


class Request(NamedTuple):
    number: int
    text: str
    limit: int
    ghost: bool
    made: float


class SuggestionThread(QThread):
    """Serves only the newest request."""

    answered = Signal(int, object)
    """A request's number and its suggestions. It comes once."""
    continued = Signal(int, str)
    """A request's number and one more word of the phrase that its first suggestion begins."""
    noticed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._changed = threading.Condition()
        self._waiting: tuple[Future[Oracle], Request] | None = None
        self._stopping = False

    def ask(self, oracle: Future[Oracle], request: Request) -> None:
        with self._changed:
            self._waiting = oracle, request
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self.wait()

    def _superseded(self, seconds: float | None = 0) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._stopping or bool(self._waiting), seconds)

    def run(self) -> None:
        reported = ""
        while self._superseded(None) and not self._stopping:
            with self._changed:
                assert self._waiting
                (oracle, request), self._waiting = self._waiting, None
            try:
                self._serve(oracle.result(), request)
            except OracleError as error:
                self.answered.emit(request.number, [])
                if str(error) != reported:
                    self.noticed.emit(reported := str(error))

    def _serve(self, oracle: Oracle, request: Request) -> None:
        found = oracle.suggest(request.text, request.limit, deadline=request.made + _PATIENCE)
        self.answered.emit(request.number, found)
        for notice in oracle.take_notices():
            self.noticed.emit(notice)
        if self._superseded(0.015):  # The window paints first, without a rival for the GIL.
            return
        # The next key will most likely take the first word, or end the one being typed.
        taken = [_taking(request.text, found[0])] if found else []
        if found and request.ghost and found[0].confident:
            self._continue(oracle, request.number, taken[0])
        for text in (*taken, request.text.removesuffix(" ") + " "):
            self._await(oracle, text)

    def _continue(self, oracle: Oracle, number: int, text: str) -> None:
        for _ in range(_LONGEST_PHRASE):
            word = self._await(oracle, text) and oracle.next_in_phrase(text, deadline=0)
            if not word:
                return
            self.continued.emit(number, word)
            text += word + " "

    def _await(self, oracle: Oracle, text: str) -> bool:
        """Give the context model time for `text`. Return False as soon as a new request comes."""
        deadline = time.monotonic() + _PHRASE_PATIENCE
        while (
            not self._superseded() and not oracle.anticipate(text) and time.monotonic() < deadline
        ):
            self._superseded(0.003)
        return not self._superseded()


def _taking(text: str, suggestion: Suggestion) -> str:
    change = insertion(text, "", suggestion.text)
    return text.removesuffix(change.removed_before) + change.text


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
        self.suggestions = SuggestionThread(self)
        self.suggestions.noticed.connect(tell)
        self.noticed.connect(tell)
        self.suggestions.start()
        self.reopened.connect(self._warm_up)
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
        """Have the index of slips built now, and not at the first key that needs it."""
        self.run(Lane.KEYS, lambda oracle, _: oracle.suggest("teh", deadline=0))

    def _open(self, settings: Settings, opening: Future[Oracle]) -> None:
        def attempt(database: str) -> Oracle:
            return Oracle(
                profiles.folder_of(settings.profile),
                settings.context_model and CONTEXT_MODEL.is_installed(),
                database=database,
                filter_offensive=settings.filter_offensive,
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

    def ask(self, number: int, text: str) -> None:
        settings = self._preferences.now
        request = Request(number, text, settings.suggestions, settings.ghost_text, time.monotonic())
        self.suggestions.ask(self._opened[-1], request)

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
