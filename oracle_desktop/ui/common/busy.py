"""Progress for the few long jobs that must run on the GUI thread, such as filling an editor.

The bar is painted directly, and no event is handled until the job is over. So a key, a timer or
a result from another thread can never find an edit half made.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QProgressBar, QWidget

from oracle_desktop.errors import Progress

_PAUSE = 0.05
"""Seconds before the bar first shows, and between its paintings."""
_WIDTH, _HEIGHT = 300, 32


def _show_bar(window: QWidget, title: str) -> QProgressBar:
    bar = QProgressBar(window, maximum=100, format=f"{title}… %p%")
    bar.setAccessibleName(title)
    bar.setGeometry(
        (window.width() - _WIDTH) // 2, (window.height() - _HEIGHT) // 2, _WIDTH, _HEIGHT
    )
    bar.show()
    return bar


@contextmanager
def busy(widget: QWidget, title: str, *, at_once: bool = False) -> Iterator[Progress]:
    """Yield a callback that shows progress over the window, once the job proves slow."""
    bar: QProgressBar | None = None
    due = time.monotonic() + (0 if at_once else _PAUSE)

    def progress(done: int, total: int) -> None:
        nonlocal bar, due
        if time.monotonic() >= due:
            bar = bar or _show_bar(widget.window(), title)
            bar.setValue(100 * done // max(total, 1))
            bar.repaint()
            due = time.monotonic() + _PAUSE

    try:
        progress(0, 1)
        yield progress
    finally:
        if bar:
            bar.hide()
            bar.deleteLater()
