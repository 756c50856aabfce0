"""The three ways of scoring words from the n-gram table."""

import numpy as np

from oracle_desktop.predict.forecast import Forecast
from oracle_desktop.predict.ngrams.packing import frequencies_of
from oracle_desktop.predict.ngrams.store import Row

KNESER_NEY, STUPID_BACKOFF, LONGEST_MATCH = "kneser-ney", "stupid-backoff", "longest-match"
METHODS = (KNESER_NEY, STUPID_BACKOFF, LONGEST_MATCH)

_PENALTY = 0.4


def scaled(unigram: np.ndarray, factor: float, size: int) -> np.ndarray:
    """Return `unigram` times `factor`, with room for `size` words."""
    scores = np.empty(size, np.float32)
    np.multiply(unigram, factor, out=scores[: len(unigram)])
    scores[len(unigram) :] = 0
    return scores


def kneser_ney(unigram: np.ndarray, rows: list[Row], size: int, doubt: float = 1.0) -> Forecast:
    """Interpolate every history, each weighted by what the longer ones leave over.

    P(w | h) = weight(h, w) + backoff(h) * P(w | h without its first token)

    `doubt` multiplies the odds of backing off from a history of more than one token.
    """
    factors, left = [], 1.0
    for row in reversed(rows):
        backoff = row.backoff * (doubt if row.length > 1 else 1)
        left /= 1 - row.backoff + backoff
        factors.append(left)
        left *= backoff
    scores = scaled(unigram, left, size)
    for row in rows:
        np.add.at(scores, row.ids, row.weights * factors.pop())
    return Forecast(scores, rows)


def stupid_backoff(forecast: Forecast) -> None:
    """Turn a forecast of word frequencies into each word's frequency after its longest history.

    S(w | h) = count(h w) / count(h) if that is not 0, or else _PENALTY * S(w | a shorter h)
    """
    top = forecast.rows[-1].length if forecast.rows else 0
    factor = _PENALTY**top / forecast.total
    forecast.scores *= factor
    for row in forecast.rows:
        forecast.scores[row.ids] = frequencies_of(row.entries) * _PENALTY ** (top - row.length)
    unmatched = match_lengths(forecast) == 0
    forecast.parts = [
        (model, ids, amounts * factor * unmatched[ids]) for model, ids, amounts in forecast.parts
    ]
    forecast.total = float(forecast.scores.sum())


def match_lengths(forecast: Forecast) -> np.ndarray:
    """Return, by id, the length of the longest history that each word has followed."""
    lengths = np.zeros(len(forecast.scores), np.int8)
    for row in forecast.rows:
        lengths[row.ids] = row.length
    return lengths
