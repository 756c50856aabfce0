"""Turns the text before the caret into suggestions, by blending every model.

A `Place` holds the forecast for the word at the caret. The context model is blended into it, if
it answers by the deadline. `Offers` ranks the forecast against the letters typed, and the user's
snippets and terms are merged in.
"""

from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice
from typing import TYPE_CHECKING

from oracle_desktop.predict import backoff
from oracle_desktop.predict.backoff import KNESER_NEY
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.offers import Offer, Offers
from oracle_desktop.predict.personal import PersonalModel
from oracle_desktop.predict.place import Place, Places
from oracle_desktop.predict.results import Explanation, Suggestion
from oracle_desktop.predict.variety import Variety
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.editing.endings import Inflection
from oracle_desktop.text.prose import Kind
from oracle_desktop.text.tokens import LONGEST_WORD, fold, word_key

if TYPE_CHECKING:
    from threading import Lock

    from oracle_desktop.predict.context.model import ContextModel
    from oracle_desktop.predict.context.rescoring import ContextRescorer
    from oracle_desktop.predict.spelling.error_model import ErrorModel

_CONFIDENT, _CONFIDENT_IN_CONTEXT = 0.44, 0.385
"""The probabilities at which ghost text is right six times in ten."""
_CONFIDENT_IN_PHRASE = 0.3
_AGAINST_COMPLETION, _AGAINST_CORRECTION = 0.4, 0.01
"""A word as typed seems finished at this share of the best other word's probability. To swap
"lift" for "left" does more harm than to lengthen it, so that needs more evidence."""
_AT_ONCE = 0.0
"""A deadline that has passed."""


class Predictor:
    def __init__(
        self,
        store: NgramStore,
        profile: Profile,
        variety: Variety,
        errors: Callable[[], "ErrorModel"],
        filter_offensive: bool = True,
    ) -> None:
        self.store = store
        self.personal = PersonalModel(profile, store)
        self.offers = Offers(store, self.personal, variety, errors, filter_offensive)
        self.context_model: ContextModel | None = None
        self._rescorer: ContextRescorer | None = None
        self.notices: list[str] = []
        self._places = Places(store, self.personal, variety)

    def use_context_model(self, threads: int) -> None:
        from oracle_desktop.predict.context.model import ContextModel
        from oracle_desktop.predict.context.rescoring import ContextRescorer

        self.context_model = ContextModel(self.store.vocabulary, self.notices.append, threads)
        self._rescorer = ContextRescorer(self.context_model, self.store, self._places, self.offers)

    def close(self) -> None:
        if self.context_model:
            self.context_model.close()
            self.context_model = self._rescorer = None

    def suggest(
        self, text: str, limit: int, method: str, deadline: float | None, keep_typed: bool = False
    ) -> list[Suggestion]:
        place, typed = self._places.at_end(text, method)
        found: list[Suggestion] = []
        seeking = keep_typed and bool(typed)
        for _, word, chance in self._offers(place, typed, deadline):
            if seeking and found:
                seeking = _seems_finished(typed, chance, found[0])
            if word != typed:
                found.append(Suggestion(word, chance))
            elif seeking:
                found.insert(0, Suggestion(word, chance))
                seeking = False
            if len(found) >= limit and not seeking:
                break
        if expansions := self.personal.expansions(text):
            phrases = [
                Suggestion(phrase, chance, snippet=snippet, replaces=keys if keys != typed else "")
                for phrase, keys, chance, snippet in expansions
            ]
            found = _merged(phrases, found)
        sure = _CONFIDENT if place.forecast.capitals is None else _CONFIDENT_IN_CONTEXT
        if found and found[0].probability >= sure and not (found[0].snippet or place.kind):
            found[0] = Suggestion(*found[0][:2], True, False, found[0].replaces)
        return found[: max(limit, 0)]

    def explain(
        self, text: str, limit: int, method: str, deadline: float | None, lock: "Lock"
    ) -> list[Explanation]:
        """`lock` guards this predictor. It is not held while the context model is awaited."""
        if self._rescorer and method == KNESER_NEY:
            self._rescorer.await_aside(text, deadline, lock)
        with lock:
            return self._explain(text, limit, method, None if deadline is None else _AT_ONCE)

    def _explain(
        self, text: str, limit: int, method: str, deadline: float | None
    ) -> list[Explanation]:
        place, typed = self._places.at_end(text, method, aside=True)
        offers = (offer for offer in self._offers(place, typed, deadline) if offer[1] != typed)
        lengths = backoff.match_lengths(place.forecast)
        history = self.store.history(place.document.keys)
        found = []
        for number, word, chance in islice(offers, max(limit, 0)):
            dropped = max(0, len(history) - lengths.item(number))
            shares = place.forecast.shares(number)
            found.append(Explanation(word, chance, " ".join(history[dropped:]), dropped, shares))
        return found

    def next_in_phrase(self, text: str, deadline: float | None) -> str | None:
        place, typed = self._places.at_end(text, KNESER_NEY)
        for _, word, chance in islice(self._offers(place, typed, deadline), 1):
            # A suggestion's probability takes for granted that no punctuation comes first.
            marks = float(place.forecast.scores[UNKNOWN_ID + 1 : FIRST_WORD].sum())
            if chance * (1 - marks / place.forecast.total) >= _CONFIDENT_IN_PHRASE:
                return word
        return None

    def endings(self, text: str) -> list[Inflection]:
        place, word = self._places.at_end(text, KNESER_NEY)
        return [] if place.kind else self.offers.endings(place, word)

    def anticipate(self, text: str) -> bool:
        return self._rescorer is None or self._rescorer.is_ready(text)

    def work_ahead(self, text: str, limit: int, wanted: Callable[[], bool]) -> None:
        if self._rescorer:
            self._rescorer.work_ahead(text, limit, wanted)

    def _offers(self, place: Place, typed: str, deadline: float | None) -> Iterator[Offer]:
        if len(typed) > LONGEST_WORD or (place.kind is Kind.CODE and not typed):
            return iter(())
        if self._rescorer:
            self._rescorer.rescore(place, typed, deadline)
        return self.offers.best_first(place, typed, hurried=deadline is not None)


def _seems_finished(typed: str, chance: float, best: Suggestion) -> bool:
    completes = fold(word_key(best.text)).startswith(fold(word_key(typed)))
    return chance >= best.probability * (_AGAINST_COMPLETION if completes else _AGAINST_CORRECTION)


def _merged(*lists: list[Suggestion]) -> list[Suggestion]:
    """Interleave lists by probability, with each text once."""
    first_of_each: dict[str, Suggestion] = {}
    for suggestion in merge(*lists, key=lambda suggestion: -suggestion.probability):
        first_of_each.setdefault(suggestion.text, suggestion)
    return list(first_of_each.values())
