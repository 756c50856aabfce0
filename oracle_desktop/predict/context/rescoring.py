"""Decides what the context model reads, for the text at the caret and for those likely to follow.

A reading takes most of a frame, so the window cannot wait for one. Instead, after each key, the
model reads ahead all that the next key is likely to ask: any word in the bar being taken, the word
being ended as it is, a mark, and the likeliest next letters.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from itertools import islice, takewhile
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from oracle_desktop.predict import ranking
from oracle_desktop.predict.backoff import KNESER_NEY
from oracle_desktop.predict.context.blend import ContextBlend
from oracle_desktop.predict.context.model import ContextModel, finishes
from oracle_desktop.predict.context.pieces import Pieces
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.offers import Offers
from oracle_desktop.predict.place import Place, Places
from oracle_desktop.text.prose import Kind
from oracle_desktop.text.spacing import insertion
from oracle_desktop.text.tokens import word_key

_SUREST_CASE = 0.98
"""The context model is always left some room to choose a word's case."""
_LOOK_AHEAD, _NEXT_LETTERS = 24, 5
"""How many of the best words show which letters may come next, and how many letters are tried."""
_NEXT_MARKS = ",.?\n"
_STAGES = 3
"""The model loads, reads first pieces, and reads later ones."""


class ContextRescorer:
    def __init__(
        self, model: ContextModel, store: NgramStore, places: Places, offers: Offers
    ) -> None:
        self._model, self._store, self._places, self._offers = model, store, places, offers
        self._blends: WeakKeyDictionary[Place, ContextBlend] = WeakKeyDictionary()

    def rescore(self, place: Place, typed: str, deadline: float | None) -> None:
        """Blend into the place's forecast all that the model has read by the deadline."""
        model = self._model
        if not (_has_a_say(place) and finishes([model.loading], deadline) and model.is_working):
            return
        before = model.pieces_before(place.head)
        if typed and not self._begin(place):
            finishes(model.ask([before]), deadline)
        questions = self._questions(place, typed, hurried=deadline is not None)
        finishes(model.ask(questions), deadline)
        if self._begin(place):
            answers = ((asked[len(before) :], model.answer(asked)) for asked in questions[1:])
            self._blend(place).read_past({node: row for node, row in answers if row is not None})

    def is_ready(self, text: str) -> bool:
        return finishes(self._start([text]), deadline=0)

    def await_aside(
        self, text: str, deadline: float | None, lock: AbstractContextManager[object]
    ) -> None:
        """Wait for the model to read `text`, holding `lock` only to ask it."""
        for _ in range(_STAGES):
            with lock:
                work = self._start([text], aside=True)
            finishes(work, deadline)

    def work_ahead(self, text: str, limit: int, wanted: Callable[[], bool]) -> None:
        if self._model.is_working:
            self._start(takewhile(lambda _: wanted(), self._likely_next(text, limit)))

    def _start(self, texts: Iterable[str], *, aside: bool = False) -> list[Future[Any]]:
        """Start the model on `texts`, as one tree. Return the work to await."""
        if not self._model.is_working:
            return [self._model.loading]
        questions = []
        for text in texts:
            place, typed = self._places.at_end(text, KNESER_NEY, aside=aside)
            if _has_a_say(place):
                questions += self._questions(place, typed, hurried=True)
        return [*self._model.ask(questions)]

    def _likely_next(self, text: str, limit: int) -> Iterator[str]:
        """Yield what the next key is likely to make of `text`, when `limit` words are on offer."""
        place, typed = self._places.at_end(text, KNESER_NEY)
        offers = self._offers.best_first(place, typed, hurried=True)
        words, key = [word for _, word, _ in islice(offers, _LOOK_AHEAD)], word_key(typed)
        longer = [word for word in words if word_key(word[:-1]).startswith(key)]
        for letter in [*dict.fromkeys(word[len(key) :][:1] for word in longer)][:_NEXT_LETTERS]:
            yield place.head + typed + letter
        for word in dict.fromkeys(filter(None, [typed, *words[: limit + 1]])):
            yield insertion(text, "", word).after(text)
        ended = text.rstrip(" ")
        if ended[-1:].isalnum() and (not typed or self._store.vocabulary.is_known(key)):
            yield from (ended + mark for mark in _NEXT_MARKS)

    def _questions(self, place: Place, typed: str, *, hurried: bool) -> list[Pieces]:
        """Return what must be read to judge the words that fit `typed`, the text before first."""
        blend, before = self._blend(place), self._model.pieces_before(place.head)
        nodes = [] if typed else blend.opening_nodes
        if typed and self._begin(place):
            blend.read_past({})  # The choice must not depend on which keys came before.
            likeliest = self._offers.matches(place, typed, hurried=hurried).likeliest()
            nodes = blend.shared_nodes(likeliest, capitalised=typed[0].isupper())
        return [before + node for node in [(), *nodes]]

    def _begin(self, place: Place) -> bool:
        """Blend in the chances of first pieces, if they have come. Say whether they are in."""
        blend = self._blend(place)
        if not blend.has_begun:
            answer = self._model.answer(self._model.pieces_before(place.head))
            if answer is not None:
                blend.begin(answer)
        return blend.has_begun

    def _blend(self, place: Place) -> ContextBlend:
        if place not in self._blends:
            forecast = place.forecast
            capitals = np.full(len(forecast.scores), 0.5, np.float32)
            if not place.sentence_start:
                usual = self._store.capitals
                usual.clip(1 - _SUREST_CASE, _SUREST_CASE, out=capitals[: len(usual)])
            likeliest, spaced = ranking.every_word(forecast).likeliest(), place.head.endswith(" ")
            self._blends[place] = ContextBlend(
                forecast, self._model.words, capitals, likeliest, after_space=spaced
            )
        return self._blends[place]


def _has_a_say(place: Place) -> bool:
    return place.method == KNESER_NEY and place.kind is not Kind.FOREIGN
