"""Turns ranked ids into the words that are offered: spelled, cased, and without those barred."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from oracle_desktop.predict import ranking
from oracle_desktop.predict.backoff import LONGEST_MATCH
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import UNKNOWN_ID
from oracle_desktop.predict.offensive import is_offensive
from oracle_desktop.predict.personal import PersonalModel
from oracle_desktop.predict.place import Place
from oracle_desktop.predict.ranking import Matches
from oracle_desktop.predict.variety import Respelled, Variety
from oracle_desktop.text.editing.endings import Inflection, inflections
from oracle_desktop.text.spacing import is_open
from oracle_desktop.text.tokens import word_key
from oracle_desktop.text.variants import AUTO, respell, respellings

if TYPE_CHECKING:
    from oracle_desktop.predict.by_sound import SoundAlikes
    from oracle_desktop.predict.spelling.error_model import ErrorModel

_NO_IDS = np.empty(0, np.intp)
_POSSESSIVE = 0.9
"""The chance that an apostrophe after a word begins "'s", where no listed word goes on so."""


Offer = tuple[int, str, float]
"""A word's id, its text as it would be inserted, and its probability."""


class Offers:
    def __init__(
        self,
        store: NgramStore,
        personal: PersonalModel,
        variety: Variety,
        errors: Callable[[], "ErrorModel"],
        filter_offensive: bool,
    ) -> None:
        self._store = store
        self._personal = personal
        self._variety = variety
        self._errors = errors
        self._filter_offensive = filter_offensive
        self._respelled = cache(partial(Respelled, store.vocabulary))

    @cached_property
    def sound_alikes(self) -> "SoundAlikes":
        """This takes a tenth of a second to load, so a first suggestion seldom needs it."""
        from oracle_desktop.predict.by_sound import SoundAlikes

        return SoundAlikes(self._errors(), self._store)

    def load_indexes(self) -> None:
        """Build now what the first misspelling would wait for. Any thread may do so, unlocked."""
        self._store.vocabulary.index_slips()
        self.sound_alikes.find("teh")

    def matches(self, place: Place, typed: str, *, hurried: bool) -> Matches:
        """Score the words that fit `typed`. If `hurried`, nothing is loaded to do so."""
        store, forecast = self._store, place.forecast
        if not typed:
            return ranking.every_word(forecast)
        respelled = _NO_IDS
        if place.variety != AUTO:
            respelled = self._respelled(place.variety).beyond_span(word_key(typed))
        matches = ranking.completions(store, forecast, typed, respelled, place.sentence_start)
        if len(typed) > 1 and place.kind is None:  # Only English prose has misspellings to mend.
            by_sound = None if hurried and "sound_alikes" not in vars(self) else self._by_sound
            ranking.add_misspellings(
                store, forecast, matches, typed, by_sound, place.sentence_start
            )
        return matches

    def _by_sound(self, letters: str) -> tuple[np.ndarray, np.ndarray]:
        return self.sound_alikes.find(letters)

    def best_first(self, place: Place, typed: str, *, hurried: bool) -> Iterator[Offer]:
        """Yield each word that may be offered once. One of them may be just what was typed."""
        matches = self.matches(place, typed, hurried=hurried)
        if place.method == LONGEST_MATCH:
            total = ranking.keep_longest(self._store, place.forecast, matches, typed)
        else:
            total = ranking.total_score(place.forecast, matches, typed)
        vocabulary, seen, left = self._store.vocabulary, set(), 1.0
        if "'" in typed or "’" in typed:
            for number, word in self._possessives(place, matches, typed):
                seen.add(word)
                left -= _POSSESSIVE
                yield number, word, _POSSESSIVE
        fit, other_spellings = place.fitter(typed), respellings(place.variety)
        for number, score in matches.best_first():
            key = vocabulary.keys[number]
            form = place.form(number, key)
            # A word with a capital that it does not usually have is a name, and keeps its spelling.
            respells = key.removesuffix("'s") in other_spellings
            if respells and form in (key, vocabulary.forms[number]):
                form = self._in_variety(form, typed, place.variety)
                key = word_key(form)
            if not self._is_barred(key) and (word := fit(form)) not in seen:
                seen.add(word)
                yield number, word, left * score / total if score < total else left

    def _is_barred(self, key: str) -> bool:
        return (self._filter_offensive and is_offensive(key)) or self._personal.is_blocked(key)

    def _in_variety(self, form: str, typed: str, variety: str) -> str:
        """Respell a word, unless no setting asks for that and its own spelling has been typed."""
        other, key = respell(form, variety), word_key(typed)
        chosen = form.lower().startswith(key) and not other.lower().startswith(key)
        return form if chosen and self._variety.setting == AUTO else other

    def _possessives(self, place: Place, matches: Matches, typed: str) -> list[tuple[int, str]]:
        """Keep an apostrophe that was typed after a word, though no listed word has one there."""
        written, apostrophe, ending = word_key(typed).rpartition("'")
        if ending not in ("", "s") or self._is_barred(written):
            return []
        vocabulary, begun = self._store.vocabulary, written + apostrophe + ending
        stem = vocabulary.ids.get(written, UNKNOWN_ID)
        known = stem != UNKNOWN_ID and place.forecast.scores[stem] > 0
        if not known and typed.islower() and len(matches.scores) and not written.endswith("s"):
            return []  # "dont'"
        quoted = not ending and (
            written.endswith("s") or is_open(place.head.rpartition("\n")[2] + typed[:-1], "'")
        )
        listed = (vocabulary.keys[number] for number in matches.ids().tolist())
        if not quoted and any(key.startswith(begun) for key in listed):
            return []
        word = typed if ending or quoted else typed + ("S" if typed[1:].isupper() else "s")
        return [(stem if known else UNKNOWN_ID, word)]

    def endings(self, place: Place, word: str) -> list[Inflection]:
        """Return `word`, which ends the text at `place`, with each ending that it takes."""
        key, vocabulary = word_key(word), self._store.vocabulary
        plain = vocabulary.is_known(key) and vocabulary.forms[vocabulary.ids[key]].islower()
        shouted = plain and word.isupper()
        name = not (word.islower() or shouted or (plain and place.sentence_start))
        found, fit = [], place.fitter(word)
        for ending, form in inflections(key, self._store.key_frequency, name=name):
            if not self._is_barred(form):
                form = respell(form, place.variety) if respell(key, place.variety) == key else form
                cased = word + form[len(key) :] if form.startswith(key) else form
                found.append(Inflection(ending, fit(form.upper() if shouted else cased)))
        return found
