"""Starts the editor."""

import gc
import os
import sys
from pathlib import Path

from oracle_desktop.errors import OracleError


def tune_interpreter() -> None:
    """Keep Python's housekeeping out of the way of the keys."""
    sys.setswitchinterval(0.0002)  # A busy thread hands the GIL over this soon.
    gc.set_threshold(20_000)  # Or a batch of database rows soon brings on a full collection.
    gc.freeze()  # Modules never become garbage, and a full collection would visit them all.


def run(paths: list[Path]) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise OracleError(
            "There is no display for the window. For the commands, see: oracle-desktop --help"
        )
    try:
        from oracle_desktop.ui.application import Application
    except ImportError as error:
        raise OracleError(
            f"Qt could not be loaded ({error}). The README lists the system libraries it needs."
        ) from error
    from oracle_desktop.ui.rescue import Rescue
    from oracle_desktop.ui.shell.window import Window

    application = Application()
    window = Window()
    application.files_opened.connect(window.tabs.open_all)
    rescue = Rescue(window.tabs.write_drafts, window.notices.tell, window)
    try:
        window.begin(paths)
        tune_interpreter()
        return application.exec()
    finally:
        window.shut_down()
        rescue.close()
