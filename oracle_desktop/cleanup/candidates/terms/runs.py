"""Lists the runs of heard words that fit their sentence badly enough to be a misheard term."""

from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.passage import MARGIN, Passage
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.vocabulary import UNKNOWN_ID
from oracle_desktop.text.tokens import DOT, NUMBER

_FEWEST_LETTERS, _MOST_LETTERS = 3, 40
_SPELLING_OUT = 1.2
"""The cost of each letter of a word that the n-grams lack, on top of that of "some such word"."""
_ODD = np.array([3.0, 7.5, 13.0, 19.0, 25.0])
"""By its number of words, the surprise from which a run is listed."""


class Run(NamedTuple):
    places: list[int]
    """Of its words and numbers."""
    surprise: float
    """ln P(some unknown word, then the next token) - ln P(these words, then the next token)"""


def odd_runs(passage: Passage, scorer: NgramScorer) -> list[Run]:
    ids, before = passage.ids, passage.padded[MARGIN - 1 : -MARGIN - 1]
    unknown = np.full(len(ids), UNKNOWN_ID)
    # By place, -ln P of: the token; an unknown word in its stead; and the token after an unknown
    # word. Each row ends in a 0, for whatever follows the passage.
    costs = np.zeros((3, len(ids) + 1))
    pairs = np.concatenate((before, before, unknown)), np.concatenate((ids, unknown, ids))
    costs[:, :-1] = -np.log(scorer.pairs(*pairs)).reshape(3, -1)
    as_heard, as_unknown, after_unknown = costs

    spoken = ~passage.mark | np.array([key == NUMBER for key in passage.keys])
    parting = ~spoken & np.array([key not in ("-", DOT) for key in passage.keys])
    spelled = as_heard[:-1] + _SPELLING_OUT * passage.lengths * (ids == UNKNOWN_ID)
    sums = np.zeros((4, len(ids) + 1))
    sums[:, 1:] = np.cumsum([spelled, passage.lengths * spoken, parting, passage.open], axis=1)

    # Every run, as the numbers among `words` of its first and last word.
    words = spoken.nonzero()[0]
    lasts = np.arange(len(words))[:, None] + np.arange(len(_ODD))
    firsts, lasts = (lasts < len(words)).nonzero()[0], lasts[lasts < len(words)]
    start, stop = words[firsts], words[lasts] + 1
    cost, letters, marks, changeable = sums[:, stop] - sums[:, start]
    surprise = cost + as_heard[stop] - as_unknown[start] - after_unknown[stop]
    odd = (marks == 0) & (changeable > 0) & (letters >= _FEWEST_LETTERS)
    odd &= (letters <= _MOST_LETTERS) & (surprise > _ODD[lasts - firsts])
    places = words.tolist()
    listed = zip(firsts[odd].tolist(), lasts[odd].tolist(), surprise[odd].tolist(), strict=True)
    return [Run(places[first : last + 1], amount) for first, last, amount in listed]
