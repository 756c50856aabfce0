"""Turns the text before the caret into suggestions, by blending every model.

A `Place` holds the forecast for the word at the caret. The context model is blended into it, if
it answers by the deadline. `Offers` ranks the forecast against the letters typed, and the user's
snippets and terms are merged in.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from heapq import merge
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from oracle_desktop.predict import backoff
from oracle_desktop.predict.backoff import KNESER_NEY
from oracle_desktop.predict.context.model import ContextModel, finishes
from oracle_desktop.predict.context.pieces import Pieces
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.offers import Offer, Offers
from oracle_desktop.predict.personal import PersonalModel
from oracle_desktop.predict.place import Place, Places
from oracle_desktop.predict.results import Explanation, Suggestion
from oracle_desktop.predict.variety import Variety
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.endings import Inflection
from oracle_desktop.text.prose import Kind
from oracle_desktop.text.spacing import insertion
from oracle_desktop.text.tokens import LONGEST_WORD, word_key

if TYPE_CHECKING:
    from threading import Lock

    from oracle_desktop.predict.spelling.error_model import ErrorModel

_CONFIDENT, _CONFIDENT_IN_CONTEXT = 0.46, 0.385
"""The probabilities at which ghost text is right six times in ten."""
_CONFIDENT_IN_PHRASE = 0.3
_FINISHED = 0.4
"""A word as typed is taken for finished at this share of the best other word's probability."""
_LOOK_AHEAD, _NEXT_LETTERS = 24, 5
"""How many of the best words show which letters may come next, and how many letters are tried."""
_CONTEXT_STAGES = 3
"""The context model loads, reads first pieces, and reads later ones."""
_AT_ONCE = 0.0
"""A deadline that has passed."""
_NEXT_MARKS = ",.?\n"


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
        self.notices: list[str] = []
        self._places = Places(store, self.personal, variety)

    def use_context_model(self, threads: int) -> None:
        self.context_model = ContextModel(self.store.vocabulary, self.notices.append, threads)

    def close(self) -> None:
        if self.context_model:
            self.context_model.close()
            self.context_model = None

    def suggest(
        self, text: str, limit: int, method: str, deadline: float | None, keep_typed: bool = False
    ) -> list[Suggestion]:
        place, typed = self._places.at_end(text, method)
        found: list[Suggestion] = []
        for _, word, chance in self._offers(place, typed, deadline):
            if word != typed:
                found.append(Suggestion(word, chance))
            elif keep_typed and (not found or chance >= _FINISHED * found[0].probability):
                found.insert(0, Suggestion(word, chance))
            if len(found) >= limit:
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
        for _ in range(_CONTEXT_STAGES if method == KNESER_NEY else 0):
            with lock:
                work = self.anticipate([text], aside=True)
            finishes(work, deadline)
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

    def _offers(self, place: Place, typed: str, deadline: float | None) -> Iterator[Offer]:
        if len(typed) > LONGEST_WORD or (place.kind is Kind.CODE and not typed):
            return iter(())
        model, hurried = self.context_model, deadline is not None
        if (
            model
            and place.uses_context
            and finishes([model.loading], deadline)
            and model.is_working
        ):
            blend, before = place.context_blend(model.words), model.pieces_before(place.head)
            if typed and not blend.has_begun:
                finishes(model.ask([before]), deadline)
            finishes(
                model.ask(questions := self._questions(model, place, typed, hurried)), deadline
            )
            if self._begin(model, place):
                answers = {
                    question[len(before) :]: model.answer(question) for question in questions
                }
                blend.read_past({k: v for k, v in answers.items() if k and v is not None})
        matches = self.offers.matches(place, typed, hurried=hurried)
        return self.offers.best_first(place, matches, typed)

    def _begin(self, model: ContextModel, place: Place) -> bool:
        """Blend in the chances of first pieces, if they have come. Say whether they are in."""
        blend = place.context_blend(model.words)
        if not blend.has_begun:
            answer = model.answer(model.pieces_before(place.head))
            if answer is not None:
                blend.begin(answer)
        return blend.has_begun

    def _questions(
        self, model: ContextModel, place: Place, typed: str, hurried: bool
    ) -> list[Pieces]:
        """Return what the context model must read to judge the words that fit `typed`."""
        blend, before = place.context_blend(model.words), model.pieces_before(place.head)
        nodes = [] if typed else blend.opening_nodes
        if typed and self._begin(model, place):
            blend.read_past({})  # The choice must not depend on which keys came before.
            likeliest = self.offers.matches(place, typed, hurried=hurried).likeliest()
            nodes = blend.shared_nodes(likeliest, capitalised=typed[0].isupper())
        return [before + node for node in [(), *nodes]]

    def anticipate(self, texts: Iterable[str], *, aside: bool = False) -> list[Future[Any]]:
        """Start the context model on `texts`, as one tree. Return the work to await."""
        model = self.context_model
        if model is None or not model.is_working:
            return [model.loading] if model else []
        questions = []
        for text in texts:
            place, typed = self._places.at_end(text, KNESER_NEY, aside=aside)
            if place.uses_context:
                questions += self._questions(model, place, typed, hurried=True)
        return [*model.ask(questions)]

    def work_ahead(self, text: str, limit: int, wanted: Callable[[], bool]) -> None:
        if self.context_model and self.context_model.is_working:
            self.anticipate(takewhile(lambda _: wanted(), self._likely_next(text, limit)))

    def _likely_next(self, text: str, limit: int) -> Iterator[str]:
        """Yield what the next key is likely to make of `text`, when `limit` words are on offer."""
        place, typed = self._places.at_end(text, KNESER_NEY)
        words = [word for _, word, _ in islice(self._offers(place, typed, _AT_ONCE), _LOOK_AHEAD)]
        letters = [
            word[len(typed) :][:1] for word in words if word.lower().startswith(typed.lower())
        ]
        for letter in [*dict.fromkeys(filter(None, letters))][:_NEXT_LETTERS]:
            yield place.head + typed + letter
        for word in dict.fromkeys(filter(None, [typed, *words[: limit + 1]])):
            yield insertion(text, "", word).after(text)
        if text.rstrip(" ")[-1:].isalnum() and (
            not typed or self.store.key_frequency(word_key(typed))
        ):
            yield from (text.rstrip(" ") + mark for mark in _NEXT_MARKS)


def _merged(*lists: list[Suggestion]) -> list[Suggestion]:
    """Interleave lists by probability, with each text once."""
    first_of_each: dict[str, Suggestion] = {}
    for suggestion in merge(*lists, key=lambda suggestion: -suggestion.probability):
        first_of_each.setdefault(suggestion.text, suggestion)
    return list(first_of_each.values())
