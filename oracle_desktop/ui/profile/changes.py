"""Changes the profile from a dialog, which tells of a refusal in a line of its own."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from oracle_desktop import Oracle, OracleError
from oracle_desktop.storage.profile import Profile
from oracle_desktop.ui.common.widgets import column, label
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane

T = TypeVar("T")


class Message(QWidget):
    """A quiet hint, whose place an error takes."""

    def __init__(self, hint: str) -> None:
        super().__init__()
        self.hint, self.error = label(wrap=True, quiet=True), label(wrap=True, kind="error")
        self.setLayout(column(self.hint, self.error))
        self.tell(hint)

    def tell(self, hint: str = "", *, error: str = "") -> None:
        for line, text in ((self.hint, hint), (self.error, error)):
            line.setText(text)
            line.setVisible(bool(text))


def attempt(
    engine: Engine, message: Message, work: Callable[[Profile], T], done: Callable[[T], object]
) -> None:
    """Run `work` in the background, and then `done`, or else show why it was refused."""

    def run(oracle: Oracle, _: object) -> T | OracleError:
        try:
            return work(oracle.profile)
        except OracleError as error:
            return error

    def finish(result: T | OracleError) -> None:
        if isinstance(result, OracleError):
            message.tell(error=str(result))
        else:
            done(result)

    engine.run(Lane.PROFILE, run, finish, owner=message, ended=engine.profile_changed.emit)
