"""How sure the recogniser is of each word, and what else it may have heard.

Three signs are multiplied: the chance of the word's least likely piece, the word's share of the
readings that the search found for its place, and whether it is a known word.

    confidence = least chance / (1 + Σ odds of each rival that covers it) × (1 if known, else 0.6)
"""

import math
from collections.abc import Sequence
from itertools import groupby

from oracle_desktop.speech.readings import Reading, Rival
from oracle_desktop.speech.terms import Terms, letters_of
from oracle_desktop.speech.transcript import Doubt, unmarked

DOUBTFUL = 0.68
"""The confidence below which a word is marked."""
_UNKNOWN = 0.6
_READINGS = 5
_WIDENING_ODDS = -3.0
"""The log odds that a rival needs if a doubt must take in more words to offer it."""


def confidences(reading: Reading, terms: Terms) -> list[float]:
    against = [0.0] * len(reading.words)
    for rival, log_odds in _true_rivals(reading):
        for place in range(rival.first, rival.end):
            against[place] += math.exp(log_odds)
    return [
        min(word.least_chance, 1.0) / (1 + odds) * (1.0 if terms.is_known(word.text) else _UNKNOWN)
        for word, odds in zip(reading.words, against, strict=True)
    ]


def find_doubts(reading: Reading, sureness: Sequence[float], terms: Terms) -> list[Doubt]:
    """Return each run of doubtful words, widened to fit its close rivals, in order."""
    texts, rivals = [word.text for word in reading.words], _true_rivals(reading)
    # A known word is more use than the model's next guess at a spelling.
    rivals.sort(key=lambda item: (not terms.is_known(item[0].text), -item[1]))
    doubts: list[Doubt] = []
    for doubtful, run in groupby(range(len(texts)), lambda place: sureness[place] < DOUBTFUL):
        places, taken = list(run), doubts[-1].end if doubts else 0
        first, end = max(places[0], taken), places[-1] + 1
        if doubtful and first < end:
            free = [item for item in rivals if item[0].first >= taken]
            doubts.append(_doubt(texts, first, end, free))
    return doubts


def _doubt(texts: list[str], first: int, end: int, rivals: list[tuple[Rival, float]]) -> Doubt:
    chosen = [
        rival
        for rival, log_odds in rivals
        if rival.first < end and first < rival.end
        if log_odds > _WIDENING_ODDS or (first <= rival.first and rival.end <= end)
    ][:_READINGS]
    first = min([first, *(rival.first for rival in chosen)])
    end = max([end, *(rival.end for rival in chosen)])
    readings: dict[str, str] = {}
    for rival in chosen:
        words = *texts[first : rival.first], rival.text, *texts[rival.end : end]
        if text := unmarked(" ".join(filter(None, words))):
            readings.setdefault(letters_of(text), text)
    return Doubt(first, end, list(readings.values()))


def _true_rivals(reading: Reading) -> list[tuple[Rival, float]]:
    """Return the rivals that differ from the words by more than a hyphen."""

    def differs(rival: Rival) -> bool:
        written = " ".join(word.text for word in reading.words[rival.first : rival.end])
        return letters_of(written) != letters_of(rival.text)

    return [item for item in reading.rivals.items() if differs(item[0])]
