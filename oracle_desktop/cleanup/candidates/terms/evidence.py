"""Weighs a term against the words that were heard, by logistic regression.

    ln(P(term) / P(heard words)) = sum of WEIGHTS[name] * evidence[name]

`python -m benchmarks.cleanup.terms_fit` fits the weights.
"""

from math import log

from rapidfuzz.distance import Levenshtein

from oracle_desktop.cleanup.candidates.terms.index import Term
from oracle_desktop.cleanup.candidates.terms.runs import Run
from oracle_desktop.cleanup.candidates.terms.speaking import Spoken
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.spelling.error_model import ErrorTables

WEIGHTS = {
    "bias": 6.60,
    "ln rivals": -1.73,
    "ln rivals, if only spaces differ": 0.72,
    "ln surprise": 1.24,
    "has a non-word": 0.44,
    "has an acronym": -3.70,
    "one word: Zipf frequency": -0.57,
    "several words": -4.03,
    "several words: ln frequency of the commoner end": -0.24,
    "ln letters": 1.97,
    "same sound": 1.08,
    "same first sound": 0.53,
    "cost of edits, per letter": -0.63,
    "cost of edits, per phoneme": -1.06,
    "edits of the outline": -1.13,
    "surplus phonemes heard": 1.40,
}
_RAREST = 1e-8


def evidence(
    passage: Passage, run: Run, heard: Spoken, term: Term, tables: ErrorTables
) -> dict[str, float]:
    meant, first, last = term.spoken, run.places[0], run.places[-1]
    several = last > first
    respaced = several and heard.letters == meant.letters
    if respaced:  # Whatever the guesses at their sounds, these are said alike.
        heard = meant
    letter_cost = tables.letter_edits.cost(meant.letters, heard.letters)
    sound_cost = tables.sound_edits.cost(meant.sound, heard.sound)
    written = map(passage.written, run.places)
    outer = max(passage.frequency.item(first), passage.frequency.item(last))
    return {
        "bias": 1,
        # How likely the term is, and how well the heard words fit.
        "ln rivals": log(term.rivals),
        "ln rivals, if only spaces differ": log(term.rivals) * respaced,
        "ln surprise": log(run.surprise),
        "has a non-word": any(map(passage.non_word.item, run.places)),
        "has an acronym": any(len(word) > 1 and word.isupper() for word in written)
        and not respaced,
        "one word: Zipf frequency": passage.zipf.item(first) * (not several),
        "several words": several,
        "several words: ln frequency of the commoner end": log(outer + _RAREST) * several,
        # How alike they are.
        "ln letters": log(len(meant.letters) + 1),
        "same sound": heard.sound == meant.sound,
        "same first sound": heard.sound[:1] == meant.sound[:1],
        "cost of edits, per letter": letter_cost / max(len(meant.letters), 2),
        "cost of edits, per phoneme": sound_cost / max(len(meant.sound), 2),
        "edits of the outline": Levenshtein.distance(heard.outline, meant.outline),
        "surplus phonemes heard": max(0, len(heard.sound) - len(meant.sound)),
    }
