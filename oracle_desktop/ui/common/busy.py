"""Progress for the few long jobs that must run on the GUI thread, such as filling an editor."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEventLoop
from PySide6.QtWidgets import QProgressBar, QWidget

from oracle_desktop.errors import Progress

_PAUSE = 0.025


@contextmanager
def busy(widget: QWidget, title: str, *, at_once: bool = False) -> Iterator[Progress]:
    """Yield a callback that keeps the window painted. Keys pressed meanwhile wait their turn."""
    bars: list[QProgressBar] = []
    painted = 0.0 if at_once else time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal painted
        if time.monotonic() - painted < _PAUSE:
            return
        if not bars:
            window = widget.window()
            bars.append(QProgressBar(window, maximum=100, format=f"{title}… %p%"))
            bars[0].setGeometry(window.width() // 2 - 150, window.height() // 2 - 16, 300, 32)
            bars[0].show()
        bars[0].setValue(100 * done // max(total, 1))
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        painted = time.monotonic()

    try:
        progress(0, 1)
        yield progress
    finally:
        for bar in bars:
            bar.hide()
            bar.deleteLater()
