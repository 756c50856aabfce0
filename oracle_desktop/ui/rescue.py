"""Writes the drafts when something breaks or the system ends the program, and says what broke."""

import signal
import socket
import sys
import threading
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QObject, QSocketNotifier, Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication

from oracle_desktop.storage import log

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""No system has all four."""


class Rescue(QObject):
    """Stands as the process's exception hooks and signal handlers, until it is closed.

    Either may fire in the middle of an edit, so the work waits for the event loop.
    """

    _broke = Signal(str)

    def __init__(
        self, write_drafts: Callable[[], bool], tell: Callable[[str], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._write_drafts = write_drafts
        self._tell = tell
        self._seen: set[tuple[str, ...]] = set()
        self._broke.connect(self._recover, Qt.ConnectionType.QueuedConnection)
        self._hooks = sys.excepthook, threading.excepthook
        sys.excepthook = self._caught
        threading.excepthook = lambda hook: self._caught(hook.exc_type, hook.exc_value, None)

        # Python runs a handler only between its own lines. The byte that it writes here wakes Qt.
        self._heard, self._ringing = socket.socketpair()
        self._ringing.setblocking(False)
        self._wakeup = signal.set_wakeup_fd(self._ringing.fileno())
        numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
        self._handlers = {
            number: signal.signal(number, lambda *_: None)
            for number in numbers
            if signal.getsignal(number) != signal.SIG_IGN  # As under nohup.
        }
        self._notifier = QSocketNotifier(self._heard.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._stop)

        application = QCoreApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.commitDataRequest.connect(self._keep_text)  # The user is logging out.

    def _caught(
        self, kind: type[BaseException], error: BaseException | None, _: TracebackType | None
    ) -> None:
        # A fault in painting would recur as its own notice is painted, so each is reported once.
        if error and (fault := tuple(log.describe(error))) not in self._seen:
            self._seen.add(fault)
            self._broke.emit(log.explain("The editor", error))

    @Slot(str)
    def _recover(self, message: str) -> None:
        kept = self._write_drafts()
        self._tell(f"{'Your text is safe.' if kept else 'Save your text now.'} {message}")

    @Slot()
    def _keep_text(self) -> None:
        self._write_drafts()

    @Slot()
    def _stop(self) -> None:
        """Leave without a question. The drafts bring unsaved text back at the next launch."""
        if (number := self._heard.recv(1)[0]) in self._handlers:
            self._keep_text()
            QCoreApplication.exit(128 + number)

    def close(self) -> None:
        sys.excepthook, threading.excepthook = self._hooks
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(self._wakeup)
        self._notifier.setEnabled(False)
        self._heard.close()
        self._ringing.close()
