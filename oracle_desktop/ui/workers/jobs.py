"""Runs work off the GUI thread, and brings its progress and result back to it."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot
from shiboken6 import isValid

from oracle_desktop.errors import Cancelled, Progress, no_progress
from oracle_desktop.storage import log

T = TypeVar("T")


_REPORT_PAUSE = 0.05
"""Seconds between the reports of progress that reach the window."""


class Lane(Enum):
    """A kind of work, with threads of its own. No lane waits for another."""

    KEYS = "Checking the text", 1
    """Quick answers about what is on the screen, such as underlines and scores."""
    LONG = "A background job", 8
    """Jobs that show progress and can be cancelled, such as cleanup and downloads."""
    STREAM = "Dictation", 16
    """Jobs that send results for as long as they run."""
    PROFILE = "Updating your profile", 1
    DRAFTS = "Writing a draft", 1

    def __init__(self, activity: str, threads: int) -> None:
        self.activity = activity
        self.threads = threads
        """With one thread, jobs run in the order given."""


class Job:
    def __init__(self) -> None:
        self._cancelled = threading.Event()
        self.finished = False

    def cancel(self) -> None:
        """Stop the work at its next report of progress, and drop its result."""
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()


class Jobs(QObject):
    """`Job.cancel` is the one way to stop a job, and `failed` the one way that it reports."""

    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes: dict[Lane, ThreadPoolExecutor] = {}
        self._running: dict[Job, Future[Any]] = {}
        self._stoppable: set[Job] = set()
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def start(
        self,
        lane: Lane,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        *,
        progress: Progress | None = None,
        ended: Callable[[], object] | None = None,
        owner: QObject | None = None,
    ) -> Job:
        """Run `work`. `done` gets its result, and `ended` is called first, whatever the outcome.

        The result is dropped if `owner` has been deleted by then.
        """
        job, reported = Job(), 0.0
        if self._closed:  # A timer fired while the window was going.
            return job

        def report(count: int, total: int) -> None:
            nonlocal reported
            if job.cancelled:
                raise Cancelled
            if progress and time.monotonic() - reported > _REPORT_PAUSE:
                reported = time.monotonic()
                self._posted.emit(lambda: job.cancelled or progress(count, total))

        def finish(future: Future[Any]) -> None:
            job.finished = True
            del self._running[job]
            self._stoppable.discard(job)
            if ended:
                ended()
            try:
                result = future.result()
            except Cancelled:
                return
            except Exception as error:
                self.failed.emit(log.explain(lane.activity, error))
                return
            if done and not job.cancelled and isValid(owner or self):
                done(result)

        def run() -> Any:
            if job.cancelled:
                raise Cancelled
            return work(report)

        if lane not in self._lanes:
            self._lanes[lane] = ThreadPoolExecutor(lane.threads, lane.name.lower())
        if progress:
            self._stoppable.add(job)
        self._running[job] = future = self._lanes[lane].submit(run)
        future.add_done_callback(lambda future: self._posted.emit(partial(finish, future)))
        return job

    def stream(
        self,
        work: Callable[[Progress], Iterable[T]],
        each: Callable[[T], object],
        *,
        progress: Progress = no_progress,
        ended: Callable[[], object] | None = None,
    ) -> Job:
        """Run `work`, and give `each` every item that it yields, in order, on the GUI thread.

        While it waits for input, `work` must report progress, or it could not be cancelled.
        """

        def forward(report: Progress) -> None:
            for item in work(report):
                self._posted.emit(partial(each, item))

        return self.start(Lane.STREAM, forward, progress=progress, ended=ended)

    def futures(self) -> list[Future[Any]]:
        return list(self._running.values())

    @Slot(object)
    def _call(self, function: Callable[[], object]) -> None:
        if not self._closed:
            function()

    def close(self) -> None:
        """Cancel the long jobs, and wait for the short ones, such as writes, to finish."""
        self._closed = True
        for job in self._stoppable:
            job.cancel()
        for lane in self._lanes.values():
            lane.shutdown()
