"""Errors whose message is written for the user."""

from collections.abc import Callable


class OracleError(Exception):
    """Something the user can understand and act on. Interfaces show it as it is."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""


Progress = Callable[[int, int], None]
"""Called with (done, total) during a long job. It may raise `Cancelled`."""


def no_progress(done: int, total: int) -> None:
    """The progress callback of a caller who does not watch."""
