"""Ranks the readings of a passage, and proposes the likeliest ones of each doubtful word."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.candidates.readings import Readings, find_readings
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import shares
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.ranking.ranker import Ranker
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.error_model import PHONEME_EDITS, SEEN
from oracle_desktop.text.casing import follow_apostrophe, follow_case
from oracle_desktop.text.corrections import ALTERNATIVES
from oracle_desktop.text.variants import AMERICAN, BRITISH, are_variants, respell

_WORTH_OFFERING = 0.18
"""The least chance that a real word is wrong for which it is mentioned."""
_ACCEPTED_BEFORE = 2.0
"""What the user's earlier choice of a reading adds to its log-odds."""

Confidences = Sequence[tuple[int, float]]
"""Where each word begins, and how sure the recogniser was of it, in order."""


class Hints(NamedTuple):
    """What is known besides the passage."""

    confidences: Confidences
    accepted: Mapping[str, str]
    """By the key heard, the correction that the user accepted before."""
    variety: Callable[[], str]
    """Says whether to spell in the British or the American way. Few passages need to ask."""


class BestReadings:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        self._ranker = Ranker(models)

    def propose(
        self, passage: Passage, context: ContextScorer | None, hints: Hints
    ) -> Iterator[Proposal]:
        if not passage.open.any():
            return
        readings = find_readings(passage, self._models, all_homophones=bool(context))
        if not readings:
            return
        logits = self._ranker.logits(passage, readings, context)
        if hints.confidences:
            logits += _doubts(passage, hints.confidences)[readings.place]
        if hints.accepted:
            logits += _ACCEPTED_BEFORE * self._accepted_before(passage, readings, hints.accepted)
        chances = shares(logits, readings.place)
        listed = (np.bincount(readings.place, chances) >= _WORTH_OFFERING)[readings.place]
        order = np.lexsort((-chances, readings.place))
        order = order[(listed | passage.non_word[readings.place])[order]]
        for _, group in groupby(order.tolist(), readings.place.item):
            rows = np.array(list(group))
            if proposal := self._proposal(passage, readings.select(rows), chances[rows], hints):
                yield replace(proposal, in_context=True) if context else proposal

    def _accepted_before(
        self, passage: Passage, readings: Readings, accepted: Mapping[str, str]
    ) -> np.ndarray:
        meant = (accepted.get(passage.keys[place], "") for place in readings.place)
        offered = (self._models.errors.text_of(*numbers) for numbers in readings.meant.tolist())
        return np.array([one.lower() == other for one, other in zip(meant, offered, strict=True)])

    def _proposal(
        self, passage: Passage, readings: Readings, chances: np.ndarray, hints: Hints
    ) -> Proposal | None:
        """Describe the readings of one place, which come likeliest first.

        There is nothing to propose if the likeliest only respells what was heard.
        """
        place, spans, text = readings.place.item(0), readings.span.tolist(), passage.text
        start, end = passage.starts[place], passage.ends[place + spans[0] - 1]
        # The two spellings of a word become one alternative, and their chances add up.
        totals: Counter[str] = Counter()
        evidence: dict[str, np.ndarray] = {}
        for row, span in enumerate(spans):
            words = self._words(readings.meant[row].tolist(), hints.variety)
            if span <= spans[0] and not (span == 1 and _respells(passage.keys[place], words)):
                rest = text[passage.ends[place + span - 1] : end]
                alternative = _in_the_case_of(passage, place, words) + rest
                totals[alternative] += chances.item(row)
                evidence.setdefault(alternative, readings.pair_features[row])
            elif not totals:
                return None
        if spans[0] == 2:
            reason = "These words seem to have been split or misheard."
        elif passage.non_word[place]:
            reason = "This is not a known word."
        else:
            reason = "A similar word fits the sentence better."
        alternatives, confidences = zip(*totals.most_common(ALTERNATIVES), strict=True)
        best = evidence[alternatives[0]]
        return Proposal(
            start,
            end,
            list(alternatives),
            min(confidences[0], 1.0),
            Source.ERROR_MODEL,
            reason,
            attested=bool(best[SEEN]),
            homophone=not best[PHONEME_EDITS],
        )

    def _words(self, numbers: list[int], variety: Callable[[], str]) -> list[str]:
        """Return a reading's words, each in its usual case and the user's spelling."""
        errors, forms, words = self._models.errors, self._models.store.vocabulary.forms, []
        for number in filter(None, numbers):
            known = errors.ids.item(number)
            word = forms[known] if known >= FIRST_WORD else errors.tables.words[number]
            varies = respell(word, BRITISH) != respell(word, AMERICAN)
            words.append(respell(word, variety()) if varies else word)
        return words


def _respells(heard: str, words: list[str]) -> bool:
    """Say whether a reading is the word heard, in either country's spelling."""
    meant = " ".join(words).lower()
    return meant == heard or are_variants(heard, meant)


def _in_the_case_of(passage: Passage, place: int, words: list[str]) -> str:
    """Write words with the capitals of the token that they replace, and the text's apostrophes."""
    original = passage.written(place)
    if original.isupper() and len(original) > 1:
        words = [word.upper() for word in words]
    return follow_apostrophe(
        " ".join([follow_case(words[0], original[0]), *words[1:]]), passage.text
    )


def _doubts(passage: Passage, confidences: Confidences) -> np.ndarray:
    """Return, by token, how far the recogniser's own doubt moves the log-odds of an error.

    shift = 1 - logit(its confidence) / 2, held between -1 and 1
    """
    starts, sure = np.array(confidences).T
    sure = sure.clip(0.01, 0.99)[(starts.searchsorted(passage.starts, "right") - 1).clip(0)]
    return (1 - np.log(sure / (1 - sure)) / 2).clip(-1, 1)
