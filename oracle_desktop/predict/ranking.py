"""Ranks the words of a forecast against the letters typed so far."""

from collections.abc import Iterator
from dataclasses import dataclass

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
_FEW = 10
_NO_IDS = np.empty(0, np.intp)
_STRAY_CAPITAL, _SKIPPED_CAPITAL = 0.03, 0.1
"""The chance of a capital on a word that never has one, and of none on one that always has."""


@dataclass(slots=True)
class Matches:
    """The words that fit the typed letters: one span of ids, then any others."""

    first: int
    others: np.ndarray
    scores: np.ndarray

    def ids(self) -> np.ndarray:
        span = np.arange(self.first, self.first + len(self.scores) - len(self.others))
        return np.concatenate((span, self.others))

    def best_first(self) -> Iterator[tuple[int, float]]:
        """Yield each word's id and best score. Only as much is sorted as is asked for."""
        scores, others, seen = self.scores, self.others, set()
        span = len(scores) - len(others)
        best = scores.item(scores.argmax()) if len(scores) else 0.0
        for share in _TIERS:
            places = (scores > best * share).nonzero()[0]
            chosen = scores.take(places)
            order = (-chosen).argsort(kind="stable")
            for place in order.tolist():
                number, score = places.item(place), chosen.item(place)
                number = self.first + number if number < span else others.item(number - span)
                if number not in seen:
                    seen.add(number)
                    yield number, score


def match(store: NgramStore, forecast: Forecast, typed: str, sentence_start: bool) -> Matches:
    """Score each word by its forecast times the chance that it would be typed like this."""
    if not typed:
        return Matches(FIRST_WORD, _NO_IDS, forecast.scores[FIRST_WORD:])
    vocabulary = store.vocabulary
    key = word_key(typed)
    folded = fold(key)
    low, high = vocabulary.span(folded)
    scores = forecast.scores[low:high]
    if not sentence_start:
        capitals = (store.capitals if forecast.capitals is None else forecast.capitals)[low:high]
        fit = capitals + _STRAY_CAPITAL if typed[0].isupper() else (1 + _SKIPPED_CAPITAL) - capitals
        scores = np.multiply(scores, fit, out=fit)
    others = vocabulary.extras(folded)
    if len(others):
        scores = np.concatenate((scores, forecast.scores.take(others)))
    doubt = 1.0
    if key != folded:  # An apostrophe or accent may be left out, but one that was typed is meant.
        keys = vocabulary.keys[low:high] + [vocabulary.keys[extra] for extra in others.tolist()]
        fit = np.full(len(scores), SLIP, np.float32)
        fit[[place for place, other in enumerate(keys) if other.startswith(key)]] = 1
        scores, doubt = scores * fit, 0.01
    if (
        len(folded) >= _SHORTEST_SLIP
        and folded.isascii()
        and (len(scores) < _FEW or np.add.reduce(scores) < _PLAUSIBLE * forecast.total)
    ):
        ids, chances = vocabulary.slips(folded)
        others = np.concatenate((others, ids))
        scores = np.concatenate((scores, forecast.scores.take(ids) * (chances * doubt)))
    return Matches(low, others, scores)


def total_score(forecast: Forecast, matches: Matches, typed: str) -> float:
    """Return the score of all that may be meant, words that no model knows included."""
    unknown = forecast.scores.item(UNKNOWN_ID)
    if not typed:
        return forecast.total - float(np.add.reduce(forecast.scores[:FIRST_WORD])) + unknown
    return float(np.add.reduce(matches.scores)) + unknown * 0.07 ** len(typed)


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
