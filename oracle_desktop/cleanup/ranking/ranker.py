"""Turns the evidence for each reading into the chance that it is what was meant."""

import numpy as np

from oracle_desktop.cleanup.candidates.readings import Readings, ranks
from oracle_desktop.cleanup.context_scorer import ContextScorer, Question
from oracle_desktop.cleanup.network import Network, shares
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.spelling.error_model import ErrorModel
from oracle_desktop.text.casing import follow_case

_WORTH_ASKING = 0.06
_WORTH_COMPARING = 0.012
_COMPARED = 3


def doubtful(readings: Readings, logits: np.ndarray) -> np.ndarray:
    """Mark the readings that are worth the context model's time."""
    chances = shares(logits, readings.place)
    doubt = np.bincount(readings.place, chances)[readings.place]
    return (
        (doubt > _WORTH_ASKING)
        & (chances > _WORTH_COMPARING)
        & (ranks(readings.place, logits) < _COMPARED)
    )


def context_features(
    passage: Passage,
    asked: Readings,
    logits: np.ndarray,
    errors: ErrorModel,
    context: ContextScorer,
) -> np.ndarray:
    """Return the second ranker's inputs: the first's, its verdict, and the context model's."""
    text, questions = passage.text, []
    places, firsts, groups = np.unique(asked.place, return_index=True, return_inverse=True)
    for place, rows in zip(places, np.split(np.arange(len(groups)), firsts[1:]), strict=False):
        start, ends = (
            passage.starts[place],
            [passage.ends[place + span - 1] for span in asked.span[rows]],
        )
        end = max(ends)
        fillings = [
            follow_case(errors.text_of(*meant), text[start:stop]) + text[stop:end]
            for meant, stop in zip(asked.meant[rows].tolist(), ends, strict=True)
        ]
        questions.append(Question(start, end, [text[start:end], *fillings]))
    scores = context.scores(text, questions)
    heard = scores[(firsts + np.arange(len(firsts)))[groups]]
    score = scores[np.arange(len(groups)) + groups + 1]
    gain = (score - heard).clip(-20, 20)
    best = np.full(len(places), -np.inf)
    np.maximum.at(best, groups, gain)
    extra = [
        logits,
        np.log(shares(logits, groups)),
        gain,
        gain - best[groups],
        score.clip(-80) / 10,
    ]
    return np.column_stack((asked.features, *extra)).astype(np.float32)


class Ranker:
    def __init__(self, first: Network, second: Network, errors: ErrorModel) -> None:
        self._first = first
        self._second = second
        self._errors = errors

    def logits(
        self, passage: Passage, readings: Readings, context: ContextScorer | None
    ) -> np.ndarray:
        logits = self._first.logits(readings.features)
        if context and (chosen := doubtful(readings, logits)).any():
            asked = readings.select(chosen)
            features = context_features(passage, asked, logits[chosen], self._errors, context)
            logits[chosen] = self._second.logits(features)
        return logits
