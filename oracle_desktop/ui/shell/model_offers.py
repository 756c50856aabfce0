"""Offers the context model, and installs or removes it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from oracle_desktop.neural import files
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Job, Lane
from oracle_desktop.ui.workers.notices import Notices

OFFER = (
    f"Get better suggestions with the context model, a download of {files.DOWNLOAD_MEGABYTES} MB. "
    "Your text stays on this computer."
)


class ContextOffer(QObject):
    def __init__(self, engine: Engine, preferences: Preferences, notices: Notices) -> None:
        super().__init__(notices)
        self._engine = engine
        self._preferences = preferences
        self._notices = notices
        self._job: Job | None = None

    def offer_once(self) -> None:
        if not (self._preferences.now.context_offered or files.is_installed()):
            self._preferences.set(context_offered=True)
            self._notices.post(OFFER, {"Download": self.install, "No Thanks": lambda: None})

    def offer(self) -> None:
        """Answer the menu's entry with whatever can be done now."""
        if files.is_installed():
            actions = {"Check and Repair": self.install, "Remove": self.remove}
            text = "The context model is installed. Settings has a switch for it."
        else:
            actions, text = {"Download": self.install, "Use a Folder…": self._choose_folder}, OFFER
        self._notices.post(text, {**actions, "Dismiss": lambda: None})

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._notices, "The Folder of SmolLM2-135M"):
            self.install(Path(name))

    def install(self, source: Path | None = None) -> None:
        if self._job is None or self._job.finished:
            start = partial(
                self._engine.jobs.start, Lane.LONG, partial(files.install, source), self._installed
            )
            self._job = self._notices.track("Installing the context model…", start)

    def _installed(self, _: bool) -> None:
        if self._preferences.now.context_model:
            self._engine.reopen()
        self._preferences.set(context_model=True, context_offered=True)
        self._notices.tell("The context model is installed, and on.")

    def remove(self) -> None:
        self._preferences.set(context_model=False)
        self._engine.once_retired(
            files.remove,
            lambda _: self._notices.tell("The context model was removed."),
        )
