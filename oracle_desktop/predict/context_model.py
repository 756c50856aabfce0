"""Blends the context model into a forecast, from a thread of its own."""

import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

import numpy as np

from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.models import Status
from oracle_desktop.predict.forecast import CONTEXT, Forecast
from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID, NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.recent import recent

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_ODDS = 9.0
"""The context model's weight against that of all the other models together."""
_UNKNOWN_CLAIM = 1e-6
"""What unknown words claim of each piece, lest one rare word take all of it."""
_REACH, _STEP = 500, 1000
"""Characters that the model reads, and how far that window jumps. More is slower and no better."""
_REMEMBERED = 16


class ContextModel:
    """A word's chance is that of its first piece, shared among the words that begin with it."""

    def __init__(self, store: NgramStore, notify: Callable[[str], None], threads: int) -> None:
        CONTEXT_MODEL.require_installed()
        self._store = store
        self._notify = notify
        self._capitals = store.capitals.clip(0.02, 0.98)
        self._thread = ThreadPoolExecutor(1, "context-model")
        self._loaded = self._thread.submit(self._load, threads)
        self._answers: OrderedDict[str, Future[np.ndarray | None]] = OrderedDict()
        self._extras: list[str] = []

    def _load(self, threads: int) -> "LanguageModel | None":
        from oracle_desktop.neural.language.runtime import LanguageModel, Reader

        if CONTEXT_MODEL.status() is not Status.INSTALLED:
            self._notify(
                "The context model is damaged, so the n-gram is working alone. "
                "Install the context model again to repair it."
            )
            return None
        model = LanguageModel(CONTEXT_MODEL.folder, threads)
        self._reader = Reader(model)
        vocabulary = self._store.vocabulary
        self._pieces = _first_pieces(model, vocabulary.forms[: vocabulary.size])
        return model

    def model(self) -> "LanguageModel | None":
        """Wait for the model to load. Return None if it is damaged."""
        return self._loaded.result()

    def ask(self, head: str) -> Future[np.ndarray | None]:
        """Start working out what follows `head`, unless that is known or under way."""
        text = recent(head, None, _REACH, _STEP)
        answer = self._answers.get(text)
        if answer is None or answer.cancelled():
            for waiting in self._answers.values():
                waiting.cancel()  # Only the newest question matters.
            answer = self._answers[text] = self._thread.submit(self._chances, text)
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return answer

    def _chances(self, text: str) -> np.ndarray | None:
        if (model := self.model()) is None:
            return None
        # Text splits differently at its very end, so a stand-in word is added and dropped.
        return np.exp(self._reader.next_after(model.pieces(text + "x")[:-1]))

    def blend(self, forecast: Forecast, head: str, at_start: bool, deadline: float | None) -> None:
        """Rescore `forecast`, unless the model has no answer by the `time.monotonic` deadline."""
        answer = self.ask(head)
        if not wait([answer], None if deadline is None else deadline - time.monotonic()).done:
            return
        chances, scores, model = answer.result(), forecast.scores, self.model()
        if chances is None or model is None:
            return
        lower_piece, upper_piece = self._all_pieces(model)[
            int(head.endswith(" ")), :, : len(scores)
        ]
        usual = np.full(len(scores), 0.5, np.float32)
        if not at_start:
            usual[: len(self._store.capitals)] = self._capitals
        upper = scores * usual
        lower = scores - upper
        upper[:FIRST_WORD] = lower[:FIRST_WORD] = 0
        claimed = np.zeros(len(chances), np.float32)
        np.add.at(claimed, lower_piece, lower)
        np.add.at(claimed, upper_piece, upper)
        weight = forecast.total * _ODDS
        rates = chances * weight / (claimed + _UNKNOWN_CLAIM * forecast.total)
        upper *= rates.take(upper_piece)
        amounts = lower * rates.take(lower_piece) + upper
        worded = weight * float((chances * (claimed > 0)).sum())
        amounts[UNKNOWN_ID] = max(worded - float(amounts.sum()), 0)
        amounts[PARAGRAPH_ID] = max(weight - worded, 0)  # It stands for all punctuation.
        upper += scores * usual
        scores += amounts
        forecast.capitals = upper / (scores + 1e-20)
        forecast.total += weight
        forecast.parts.append((CONTEXT, None, amounts))

    def _all_pieces(self, model: "LanguageModel") -> np.ndarray:
        """Return the first pieces by id, with those of the vocabulary's current extra words."""
        vocabulary = self._store.vocabulary
        extras = vocabulary.keys[vocabulary.size :]
        if extras != self._extras:
            kept = len(self._extras) if extras[: len(self._extras)] == self._extras else 0
            parts = self._pieces[..., : vocabulary.size + kept], _first_pieces(model, extras[kept:])
            self._pieces, self._extras = np.concatenate(parts, axis=2), extras
        return self._pieces

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _first_pieces(model: "LanguageModel", forms: list[str]) -> np.ndarray:
    """Return each word's first piece: without and with a space, in lower case and capitalised."""
    cases = [form.lower() for form in forms], [capitalise(form) for form in forms]
    pieces = [
        [[model.pieces(gap + word)[0] for word in case] for case in cases] for gap in ("", " ")
    ]
    return np.array(pieces, np.intp).reshape(2, 2, len(forms))
