"""The thread that asks the `Oracle` for suggestions, and works ahead between keys."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QThread, Signal

from oracle_desktop import Oracle, Suggestion
from oracle_desktop.storage import log
from oracle_desktop.text.editing.endings import Inflection
from oracle_desktop.text.spacing import insertion

_PATIENCE = 0.006
"""Seconds after a key for which the context model is awaited. The frame still needs painting."""
_PAINTING = 0.015
"""Seconds for which the window is left to paint, without a rival for the interpreter's lock."""
_PHRASE_PATIENCE, _POLL = 0.15, 0.004
_LONGEST_PHRASE = 8


class Request(NamedTuple):
    number: int
    text: str
    limit: int
    ghost: bool
    just_taken: bool
    """Whether the last word of the text was just taken, so that its endings are wanted."""
    made: float


class Answer(NamedTuple):
    suggestions: list[Suggestion]
    endings: list[Inflection]


NO_ANSWER = Answer([], [])


class SuggestionThread(QThread):
    """Serves only the newest request. An error is reported, and the next request is served."""

    answered = Signal(int, object)
    """A request's number and its `Answer`. It comes once."""
    continued = Signal(int, str)
    """A request's number and one more word of the phrase that its first suggestion begins."""
    noticed = Signal(str)

    def __init__(self, oracle: Callable[[], Oracle], parent: QObject) -> None:
        super().__init__(parent)
        self._oracle = oracle
        self.serving = threading.Lock()
        """Held from fetching an `Oracle` until done with it. Take it to close one."""
        self._changed = threading.Condition()
        self._waiting: Request | None = None
        self._stopping = False
        self._reported: set[str] = set()

    def ask(self, request: Request) -> None:
        with self._changed:
            self._waiting = request
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self.wait()

    def _superseded(self, seconds: float | None = 0) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._stopping or bool(self._waiting), seconds)

    def run(self) -> None:
        while self._superseded(None) and not self._stopping:
            with self._changed:
                request, self._waiting = self._waiting, None
            assert request
            with self.serving:
                self._serve(request)

    def _serve(self, request: Request) -> None:
        answer = None
        try:
            oracle = self._oracle()
            answer = _answer(oracle, request)
            self.answered.emit(request.number, answer)
            if not self._superseded(_PAINTING):
                oracle.work_ahead(request.text, request.limit, lambda: not self._superseded())
                if request.ghost and answer.suggestions and answer.suggestions[0].confident:
                    self._continue_phrase(oracle, request, answer.suggestions[0])
            for notice in oracle.take_notices():
                self.noticed.emit(notice)
        except Exception as error:
            if answer is None:
                self.answered.emit(request.number, NO_ANSWER)
            message = log.explain("Suggesting", error)
            if message not in self._reported:  # Or a lasting fault would speak up at every key.
                self._reported.add(message)
                self.noticed.emit(message)

    def _continue_phrase(self, oracle: Oracle, request: Request, first: Suggestion) -> None:
        text = insertion(request.text, "", first.text, replaces=first.replaces).after(request.text)
        for _ in range(_LONGEST_PHRASE):
            word = self._await(oracle, text) and oracle.next_in_phrase(text, deadline=0)
            if not word:
                return
            self.continued.emit(request.number, word)
            text += word + " "

    def _await(self, oracle: Oracle, text: str) -> bool:
        """Give the context model time for `text`. Return False as soon as a new request comes."""
        deadline = time.monotonic() + _PHRASE_PATIENCE
        while not (self._superseded() or oracle.anticipate(text) or time.monotonic() > deadline):
            self._superseded(_POLL)
        return not self._superseded()


def _answer(oracle: Oracle, request: Request) -> Answer:
    endings = oracle.endings(request.text.removesuffix(" ")) if request.just_taken else []
    deadline = request.made + _PATIENCE
    found = oracle.suggest(request.text, request.limit, deadline=deadline, keep_typed=True)
    return Answer(found, endings)
