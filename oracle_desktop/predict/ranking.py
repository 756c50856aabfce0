"""Ranks the words of a forecast against the letters typed so far, as a noisy channel:

    score(word) = forecast(word) * P(these letters | word)

The second factor is about 1 for a word that begins with the letters, and small for one that is a
slip of the finger away or that sounds like them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from oracle_desktop.predict.backoff import match_lengths
from oracle_desktop.predict.forecast import Forecast
from oracle_desktop.predict.ngrams.slips import SLIP
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.text.tokens import fold, word_key

_SHORTEST_SLIP = 3
"""Fewer letters than this are one slip away from almost anything."""
_TIERS = (0.06, 0.004, 1e-4, 1e-6, 0.0)
"""Shares of the best score, down to which words are sorted in turn."""
_PLAUSIBLE = 1e-3
"""Letters that this share of the forecast begins with are taken to be typed right."""
_USUAL_BEST = 0.06
_QUICK_TO_SORT = 200
_FEW = 10
_DELIBERATE = 0.001
"""How much less likely a slip is in letters that have an apostrophe or accent."""
_JUDGED = 6
"""How many of the best words the context model judges whole."""
_COMMON = 1e-4
"""A word this frequent may be written for another that sounds like it, however well it fits."""
_UNFINISHED = 1e-5
"""Letters that this share of the forecast begins with are taken for the start of a word."""
_UNKNOWN_LETTER = 0.07
"""The chance that a word which no model knows goes on with one particular letter."""
_NO_IDS = np.empty(0, np.intp)
_STRAY_CAPITAL, _SKIPPED_CAPITAL = 0.03, 0.1
"""The chance of a capital on a word that never has one, and of none on one that always has."""


@dataclass(slots=True)
class Matches:
    """The words that fit the typed letters: one span of ids, then any others."""

    first: int
    others: np.ndarray
    scores: np.ndarray
    high_score: float = 0.0
    """What the best word may be expected to score, where that saves looking for it."""

    def ids(self) -> np.ndarray:
        span = np.arange(self.first, self.first + len(self.scores) - len(self.others))
        return np.concatenate((span, self.others))

    def best_first(self) -> Iterator[tuple[int, float]]:
        """Yield each word's id and best score."""
        span, seen = len(self.scores) - len(self.others), set()
        for place in self._places_by_score():
            number = self.first + place if place < span else self.others.item(place - span)
            if number not in seen:
                score = self.scores.item(place)
                if score <= 0:
                    return
                seen.add(number)
                yield number, score

    def _places_by_score(self) -> Iterable[int]:
        scores = self.scores
        if len(scores) <= _QUICK_TO_SORT:
            return (-scores).argsort(kind="stable").tolist()
        return chain.from_iterable(self._tiers())

    def _tiers(self) -> Iterator[list[int]]:
        """Sort only as much as is asked for."""
        scores, done = self.scores, 0
        best = self.high_score or scores.item(scores.argmax())
        for share in _TIERS:
            places = (scores > best * share).nonzero()[0]
            yield places.take((-scores.take(places)).argsort(kind="stable")[done:]).tolist()
            done = len(places)

    def likeliest(self) -> list[int]:
        return [number for number, _ in islice(self.best_first(), _JUDGED)]

    def add(self, ids: np.ndarray, scores: np.ndarray) -> None:
        self.others = np.concatenate((self.others, ids))
        self.scores = np.concatenate((self.scores, scores))


SoundSearch = Callable[[str], tuple[np.ndarray, np.ndarray]]
"""Given letters, returns the ids of words that sound like them, and P(letters | word) for each."""


def every_word(forecast: Forecast) -> Matches:
    return Matches(FIRST_WORD, _NO_IDS, forecast.scores[FIRST_WORD:], _USUAL_BEST * forecast.total)


def completions(
    store: NgramStore, forecast: Forecast, typed: str, respelled: np.ndarray, sentence_start: bool
) -> Matches:
    """Score the words that begin with `typed`, and the `respelled` ids, which will."""
    vocabulary = store.vocabulary
    key = word_key(typed)
    folded = fold(key)
    low, high = vocabulary.span(folded)
    scores = forecast.scores[low:high]
    if not sentence_start:
        fit = _case_fit(store, forecast, slice(low, high), typed)
        scores = np.multiply(scores, fit, out=fit)
    matches = Matches(low, _NO_IDS, scores)
    for others in (vocabulary.extras(folded), respelled):
        if len(others):
            matches.add(others, forecast.scores.take(others))
    if key != folded:  # An apostrophe or accent may be left out, but one that was typed is meant.
        fits = [vocabulary.keys[number].startswith(key) for number in matches.ids().tolist()]
        matches.scores = matches.scores * np.where(fits, 1, SLIP)
    return matches


def _case_fit(
    store: NgramStore, forecast: Forecast, ids: slice | np.ndarray, typed: str
) -> np.ndarray:
    """Return the chance that each word would be begun in the case that `typed` has."""
    capitals = (store.capitals if forecast.capitals is None else forecast.capitals)[ids]
    return capitals + _STRAY_CAPITAL if typed[0].isupper() else (1 + _SKIPPED_CAPITAL) - capitals


def add_misspellings(
    store: NgramStore,
    forecast: Forecast,
    matches: Matches,
    typed: str,
    by_sound: SoundSearch | None,
    sentence_start: bool,
) -> None:
    """Add the words that `typed` may be a mistake for, where they could be among the best."""
    key = word_key(typed)
    folded = fold(key)
    frequency = store.key_frequency(key)
    if len(folded) < (2 if frequency > _COMMON else _SHORTEST_SLIP) or not folded.isascii():
        return
    share = float(np.add.reduce(matches.scores)) / forecast.total
    doubt = 1.0 if key == folded else _DELIBERATE
    doubtful = len(folded) >= _SHORTEST_SLIP and (len(matches.scores) < _FEW or share < _PLAUSIBLE)
    if doubtful:
        ids, chances = store.vocabulary.slips(folded)
        matches.add(ids, forecast.scores.take(ids) * (chances * doubt))
    whole = frequency > _COMMON or (doubtful and (frequency or share < _UNFINISHED))
    if by_sound and whole and key.isascii():
        ids, chances = by_sound(key)
        if not sentence_start:
            chances = chances * _case_fit(store, forecast, ids, typed)
        matches.add(ids, forecast.scores.take(ids) * chances)


def total_score(forecast: Forecast, matches: Matches, typed: str) -> float:
    """Return the score of all that may be meant, words that no model knows included."""
    unknown = forecast.scores.item(UNKNOWN_ID)
    if not typed:
        return forecast.total - float(np.add.reduce(forecast.scores[:FIRST_WORD])) + unknown
    return float(np.add.reduce(matches.scores)) + unknown * _UNKNOWN_LETTER ** len(typed)


def keep_longest(store: NgramStore, forecast: Forecast, matches: Matches, typed: str) -> float:
    """Drop all but the matches of the longest history that has any, and return their total."""
    ids, keys, folded = matches.ids(), store.vocabulary.keys, fold(word_key(typed))
    lengths = match_lengths(forecast)[ids]
    counted = matches.scores > 0
    if typed:  # A slip counts only where nothing else fits.
        others = (keys[number] for number in ids.tolist())
        exact = [other != typed and fold(other).startswith(folded) for other in others]
        if (counted & np.array(exact, bool)).any():
            counted &= exact
    matches.scores = matches.scores * (counted & (lengths == lengths[counted].max(initial=0)))
    return float(matches.scores.sum())
