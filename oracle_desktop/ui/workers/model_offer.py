"""Offers a downloaded model in a notice, and installs, repairs or removes it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from oracle_desktop.neural import installer
from oracle_desktop.neural.models import Model
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Job, Lane
from oracle_desktop.ui.workers.notices import Notices


class ModelOffer(QObject):
    installed = Signal()
    removing = Signal()
    """Whoever has the model open must let go of it now, or start the job that will."""

    def __init__(self, model: Model, pitch: str, engine: Engine, notices: Notices) -> None:
        """`pitch` says what the user gains, and goes before "with the … model"."""
        super().__init__(notices)
        self._model = model
        self._engine = engine
        self._notices = notices
        self._job: Job | None = None
        self.text = (
            f"{pitch} with the {model.title}, a download of {model.download_size}. "
            "Your words stay on this computer."
        )

    def offer(self) -> None:
        """Offer whatever can be done now."""
        if self._model.is_installed():
            text = f"The {self._model.title} is installed."
            actions = {"Check and Repair": self.install, "Remove": self.remove}
        else:
            text = self.text
            actions = {"Download": self.install, "Use a Folder…": self._choose_folder}
        self._notices.post(text, {**actions, "Dismiss": lambda: None})

    def _choose_folder(self) -> None:
        assert self._model.source
        title = f"The Folder of {self._model.source.repository}"
        if name := QFileDialog.getExistingDirectory(self._notices, title):
            self.install(Path(name))

    def install(self, folder: Path | None = None) -> None:
        if self._job is None or self._job.finished:
            work = partial(installer.install, self._model, folder)
            start = partial(self._engine.jobs.start, Lane.LONG, work, self._finish)
            self._job = self._notices.track(f"Installing the {self._model.title}…", start)

    def _finish(self, _: bool) -> None:
        self.installed.emit()
        self._notices.tell(f"The {self._model.title} is installed, and ready.")

    def remove(self) -> None:
        self.removing.emit()
        self._engine.once_retired(
            partial(installer.remove, self._model),
            lambda _: self._notices.tell(f"The {self._model.title} was removed."),
        )
