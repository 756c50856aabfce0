"""Turns the evidence for each reading into the log-odds that it is what was meant.

A small network weighs the `Features` of every reading. With the context model there are two more
steps. It skims the whole passage once, which shows real words that are wrong although the n-gram
table saw nothing amiss. The readings that are then in doubt are each read in their sentence, and a
second network weighs that with the rest.
"""

from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.candidates.readings import Readings, best_of_place, ranks
from oracle_desktop.cleanup.context_scorer import ContextScorer, Question
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import Network, shares
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.ranking.features import UNNAMED_FEATURES, Features, describe
from oracle_desktop.storage.bundle import DatabaseError
from oracle_desktop.text.casing import follow_case

_WORTH_ASKING, _WORTH_COMPARING = 0.05, 0.012
"""The least chance of a place, and of one of its readings, for a full reading of the sentence."""
_COMPARED = 5
_PREFERRED = 3
"""A homophone with this skimmed gain is read in full, whatever the first network made of it."""
_STANDS_IN = 0.3
"""The least chance with which a reading is put for a non-word while its neighbours are read."""
_PER_SKIMMED_GAIN, _PER_SURPRISE, _USUAL_SURPRISE = 0.3, 0.12, 1.2
"""How skimming raises a reading's log-odds, to choose those that are read in full."""
_LARGEST_GAIN = 20


class ContextFeatures(NamedTuple):
    """What the second network sees besides the `Features`."""

    first_logit: np.ndarray
    first_log_share: np.ndarray
    """The first network's verdict, among the readings that are compared."""
    context_gain: np.ndarray
    """log P(the reading and the three words after it) less the same for what was heard."""
    context_gain_behind_best: np.ndarray
    context_score: np.ndarray
    skimmed_gain: np.ndarray
    """log P(the reading's first piece) - log P(what was heard), given only what comes before."""
    skimmed_heard: np.ndarray
    skimmed_next: np.ndarray
    """log P(the token after what was heard)"""


CONTEXT_FEATURES = Features._fields + ContextFeatures._fields
_UNNAMED_CONTEXT_FEATURES = (
    UNNAMED_FEATURES + ContextFeatures._fields[: ContextFeatures._fields.index("skimmed_gain")]
)


class Ranker:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        with models.open() as bundle:
            fingerprint = bundle.meta.get("ngrams")
            if fingerprint and fingerprint != models.ngram_fingerprint():
                raise DatabaseError(
                    f"{bundle.path} was trained for another n-gram table than "
                    f"{models.store.bundle.path}. Run python -m builder.cleanup again."
                )
            self._first = Network.load_for(bundle, "ranker", Features._fields, UNNAMED_FEATURES)
            self._second = Network.load_for(
                bundle, "rescorer", CONTEXT_FEATURES, _UNNAMED_CONTEXT_FEATURES
            )

    def logits(
        self, passage: Passage, readings: Readings, context: ContextScorer | None
    ) -> np.ndarray:
        features = describe(passage, readings, self._models)
        logits = self._first.logits(features)
        if context:
            asked, inputs = context_inputs(
                passage, readings, features, logits, self._models, context
            )
            logits[asked] = self._second.logits(inputs)
        return logits


def context_inputs(
    passage: Passage,
    readings: Readings,
    features: np.ndarray,
    logits: np.ndarray,
    models: CleanupModels,
    context: ContextScorer,
) -> tuple[np.ndarray, np.ndarray]:
    """Return which readings the context model read, and their `CONTEXT_FEATURES` as a matrix."""
    spellings = [
        follow_case(models.errors.text_of(*meant), passage.written(place))
        for place, meant in zip(readings.place.tolist(), readings.meant.tolist(), strict=True)
    ]
    skimmed_gain, skimmed_heard, skimmed_next = _skim(passage, readings, spellings, context)
    surprise = _PER_SKIMMED_GAIN * skimmed_gain - _PER_SURPRISE * skimmed_next - _USUAL_SURPRISE
    preferred = readings.sound_the_same & (skimmed_gain > _PREFERRED)
    asked = np.flatnonzero(preferred | _in_doubt(readings.place, logits + surprise.clip(min=0)))
    if not len(asked):
        return asked, np.empty((0, len(CONTEXT_FEATURES)), np.float32)
    chosen = readings.select(asked)
    heard, meant = _read_in_sentence(
        passage,
        chosen,
        [spellings[row] for row in asked],
        shares(logits, readings.place)[asked],
        context,
    )
    gain = (meant - heard).clip(-_LARGEST_GAIN, _LARGEST_GAIN)
    more = ContextFeatures(
        first_logit=logits[asked],
        first_log_share=np.log(shares(logits[asked], chosen.place)),
        context_gain=gain,
        context_gain_behind_best=gain - best_of_place(chosen.place, gain),
        context_score=meant.clip(-80) / 10,
        skimmed_gain=skimmed_gain[asked],
        skimmed_heard=skimmed_heard[asked],
        skimmed_next=skimmed_next[asked],
    )
    return asked, np.column_stack((features[asked], *more)).astype(np.float32)


def _skim(
    passage: Passage, readings: Readings, spellings: list[str], context: ContextScorer
) -> np.ndarray:
    """Return (3, readings): the gain, and the scores of what was heard and of what follows."""
    guesses = list(zip(readings.place.tolist(), spellings, strict=True))
    tokens, meant = context.skim(passage.text, passage.starts, guesses)
    heard = tokens[readings.place] + (readings.span == 2) * tokens[readings.last]
    following = np.append(tokens, 0)[readings.last + 1]
    return np.array([meant - heard, heard, following]).clip(-_LARGEST_GAIN, _LARGEST_GAIN)


def _in_doubt(place: np.ndarray, logits: np.ndarray) -> np.ndarray:
    chances = shares(logits, place)
    doubt = np.bincount(place, chances)[place]
    return (
        (doubt > _WORTH_ASKING) & (chances > _WORTH_COMPARING) & (ranks(place, logits) < _COMPARED)
    )


def _read_in_sentence(
    passage: Passage,
    readings: Readings,
    spellings: list[str],
    chances: np.ndarray,
    context: ContextScorer,
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each reading, the context model's score of what was heard and of the reading."""
    likely = (ranks(readings.place, chances) == 0) & (chances > _STANDS_IN)
    likely &= passage.non_word[readings.place] & (readings.span == 1)
    mended, shifts = _with_words(
        passage, {readings.place[row]: spellings[row] for row in likely.nonzero()[0]}
    )
    text, questions = passage.text, []
    places, firsts, groups = np.unique(readings.place, return_index=True, return_inverse=True)
    lasts = readings.last
    for place, rows in zip(places, np.split(np.arange(len(groups)), firsts[1:]), strict=True):
        last = lasts[rows].max()
        start, end = passage.starts[place], passage.ends[last]
        fillings = [spellings[row] + text[passage.ends[lasts[row]] : end] for row in rows]
        span = start + shifts[place], end + shifts[last + 1]
        questions.append(Question(*span, [text[start:end], *fillings]))
    # Each question's scores are that of what was heard, then one for each of its readings.
    scores = context.scores(mended, questions)
    return scores[firsts[groups] + groups], scores[np.arange(len(groups)) + groups + 1]


def _with_words(passage: Passage, words: dict[int, str]) -> tuple[str, list[int]]:
    """Return the text with `words` at their places, and how far that moves each token's start."""
    parts, growth, reached = [], np.zeros(len(passage.keys) + 1, int), 0
    for place, word in words.items():
        parts += [passage.text[reached : passage.starts[place]], word]
        growth[place + 1], reached = len(word) - passage.lengths[place], passage.ends[place]
    return "".join(parts) + passage.text[reached:], growth.cumsum().tolist()
