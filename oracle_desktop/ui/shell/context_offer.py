"""Offers the context model at the first launch, and switches it on and off as it comes and goes."""

from functools import partial

from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.model_offer import ModelOffer
from oracle_desktop.ui.workers.notices import Notices


class ContextOffer(ModelOffer):
    def __init__(self, engine: Engine, preferences: Preferences, notices: Notices) -> None:
        super().__init__(CONTEXT_MODEL, "Get better suggestions", engine, notices)
        self._preferences = preferences
        self.installed.connect(self._switch_on)
        self.removing.connect(partial(preferences.set, context_model=False))

    def offer_once(self) -> None:
        offered = self._preferences.now.context_offered
        self._preferences.set(context_offered=True)
        if not (offered or CONTEXT_MODEL.is_installed()):
            self._notices.post(self.text, {"Download": self.install, "No Thanks": lambda: None})

    def _switch_on(self) -> None:
        if self._preferences.now.context_model:
            self._engine.reopen()
        self._preferences.set(context_model=True, context_offered=True)
