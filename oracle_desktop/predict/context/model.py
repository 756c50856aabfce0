"""Runs the context model on a thread of its own, and remembers its answers.

A question is a sequence of pieces, and its answer the chance of each piece that may follow. The
questions asked together are read as one tree, which costs little more than reading one of them.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.models import Status
from oracle_desktop.predict.context.pieces import Pieces, WordPieces
from oracle_desktop.predict.ngrams.vocabulary import Vocabulary
from oracle_desktop.storage import log
from oracle_desktop.text.recent import recent

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_REACH, _STEP = 500, 1000
"""Characters that the model reads, and how far that window jumps. More is slower and no better."""
_REMEMBERED = 80
"""Answers kept. Each takes 100 KB."""
_LONGEST_BRANCH = 12
"""Pieces by which a question may run past what it shares with the first of its tree."""
_LARGEST_TREE = 32
_ALONE = "The n-gram is working alone."


def finishes(work: Iterable[Future[Any]], deadline: float | None) -> bool:
    """Wait for `work` until the `time.monotonic` value `deadline`. Say whether it is all over."""
    pending = [future for future in work if not future.done()]
    seconds = None if deadline is None else deadline - time.monotonic()
    return not (pending and wait(pending, seconds).not_done)


class ContextModel:
    """If the model fails to load or to run, that is reported once and it answers no more."""

    def __init__(self, vocabulary: Vocabulary, notify: Callable[[str], None], threads: int) -> None:
        CONTEXT_MODEL.require_installed()
        self._notify = notify
        self._model: LanguageModel | None = None
        self._answers: OrderedDict[Pieces, tuple[Future[np.ndarray], int]] = OrderedDict()
        """For each question, the reading of its tree and its row there."""
        self._thread = ThreadPoolExecutor(1, "context-model")
        self.loading = self._thread.submit(self._load, vocabulary, threads)
        self.pieces_before = lru_cache(maxsize=32)(self._pieces_before)

    def _load(self, vocabulary: Vocabulary, threads: int) -> None:
        try:
            from oracle_desktop.neural.language.runtime import LanguageModel, Reader

            if CONTEXT_MODEL.status() is not Status.INSTALLED:
                self._notify(f"The context model is damaged: install it again. {_ALONE}")
                return
            model = LanguageModel(CONTEXT_MODEL.folder, threads)
            self._reader = Reader(model)
            self.words = WordPieces(model, vocabulary)
            self._model = model
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._model = None
        self._notify(f"{_ALONE} {log.explain('The context model', error)}")

    @property
    def is_working(self) -> bool:
        return self._model is not None

    def model(self) -> "LanguageModel | None":
        """Wait for the model to load. Return None if it has failed."""
        self.loading.result()
        return self._model

    def _pieces_before(self, head: str) -> Pieces:
        """Return the pieces that the model reads before a word that follows `head`."""
        # Text splits differently at its very end, so a stand-in word is added and dropped.
        return tuple(self.words.split(recent(head, None, _REACH, _STEP) + "x")[:-1])

    def ask(self, questions: list[Pieces]) -> list[Future[np.ndarray]]:
        """Start on those of `questions` that are new. Return the readings that answer them.

        Older questions that have not been started are dropped: only the newest text matters.
        """
        if not all(map(self._is_asked, questions)):
            for reading, _ in self._answers.values():
                reading.cancel()
            new = [
                question for question in dict.fromkeys(questions) if not self._is_asked(question)
            ]
            # Where the window of text jumps, the questions beyond it wait for a tree of their own.
            trunk = new[0][:-_LONGEST_BRANCH]
            longest = len(new[0]) + _LONGEST_BRANCH
            new = [q for q in new if q[: len(trunk)] == trunk and len(q) <= longest][:_LARGEST_TREE]
            reading = self._thread.submit(self._read, new)
            self._answers.update((question, (reading, row)) for row, question in enumerate(new))
        asked = [question for question in questions if self._is_asked(question)]
        readings = [self._answers[question][0] for question in asked]
        for question in asked:
            self._answers.move_to_end(question)
        while len(self._answers) > _REMEMBERED:
            self._answers.popitem(last=False)
        return readings

    def _is_asked(self, question: Pieces) -> bool:
        answer = self._answers.get(question)
        return answer is not None and not answer[0].cancelled()

    def _read(self, questions: list[Pieces]) -> np.ndarray:
        """Return log-probabilities, (questions, pieces), or no rows if the model has failed."""
        if self.is_working:
            try:
                return self._reader.next_after_each(questions).astype(np.float16)
            except Exception as error:
                self._fail(error)
        return np.empty(0)

    def answer(self, question: Pieces) -> np.ndarray | None:
        """Return the log-probability of each piece after `question`, if it has been worked out."""
        reading, row = self._answers.get(question, (None, 0))
        if reading is None or reading.cancelled() or not reading.done():
            return None
        return reading.result()[row] if len(reading.result()) else None

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        # Without this cycle the model is freed at once, and Windows can then delete its files.
        vars(self).pop("pieces_before", None)
