"""A record of what broke, which never holds the user's text.

An exception's message may quote that text, so only its type and the places in the code are kept.
"""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.folders import home, make_private

_LARGEST = 256 * 1024
"""Bytes after which the log starts again, keeping one earlier file."""


def log_path() -> Path:
    return home() / "errors.log"


def record(activity: str, error: BaseException) -> None:
    """Log `error`. `activity` is the program's own name for what it was doing."""
    import logging
    from logging.handlers import RotatingFileHandler

    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} {activity}"
    entry = logging.makeLogRecord({"msg": "\n".join([heading, *describe(error)])})
    with suppress(OSError):  # The user is told all the same.
        make_private(home())
        log_path().touch(0o600)
        handler = RotatingFileHandler(log_path(), "a", _LARGEST, 1, "utf-8")
        handler.emit(entry)
        handler.close()


def explain(activity: str, error: BaseException) -> str:
    """Return a message for the user. An error that the program did not foresee is logged too."""
    if isinstance(error, OracleError):
        return str(error)
    record(activity, error)
    return (
        f"{activity} met an unexpected error ({type(error).__name__}). "
        f"The details, without your text, are in {log_path()}"
    )


def describe(error: BaseException) -> list[str]:
    """Describe `error` and each of its causes by type and stack."""
    lines: list[str] = []
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        lines.append(f"  {type(link).__module__}.{type(link).__qualname__}")
        for frame, number in traceback.walk_tb(link.__traceback__):
            module = "/".join(Path(frame.f_code.co_filename).parts[-3:])
            lines.append(f"    {module}:{number} in {frame.f_code.co_name}")
        link = link.__cause__ or link.__context__
    return lines
