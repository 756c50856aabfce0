"""Runs work off the GUI thread, and brings its progress and result back to it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot
from shiboken6 import isValid

from oracle_desktop.errors import Cancelled, OracleError, Progress

T = TypeVar("T")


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
    """Jobs in one lane run in the order given. Lanes do not wait for each other."""

    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._running: dict[Job, Future[Any]] = {}
        self._stoppable: set[Job] = set()
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def start(
        self,
        lane: str,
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
            if progress and time.monotonic() - reported > 0.05:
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
            except OracleError as error:
                self.failed.emit(str(error))
                return
            if done and not job.cancelled and isValid(owner or self):
                done(result)

        def run() -> Any:
            if job.cancelled:
                raise Cancelled
            return work(report)

        if lane not in self._lanes:
            self._lanes[lane] = ThreadPoolExecutor(1, lane)
        if progress:
            self._stoppable.add(job)
        self._running[job] = future = self._lanes[lane].submit(run)
        future.add_done_callback(lambda future: self._posted.emit(partial(finish, future)))
        return job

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
