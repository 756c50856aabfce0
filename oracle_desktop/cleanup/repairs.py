"""Turns the readings of a passage into corrections, and decides which are safe to apply."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import numpy as np

from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.cleanup import policy
from oracle_desktop.cleanup.candidates.gaps import GapFiller
from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.candidates.readings import Proposer, Readings
from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.cleanup.network import Network, shares
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.ranking.ranker import Ranker
from oracle_desktop.cleanup.ranking.rescoring import Rescorer
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.error_model import ErrorModel, Tables
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.text.casing import capitalise, follow_apostrophe, follow_case
from oracle_desktop.text.corrections import ALTERNATIVES, Correction

_WORTH_OFFERING, _WORTH_OFFERING_FOR_A_NAME = 0.18, 0.5
_HOPELESS = 0.1
_ACCEPTED_BEFORE = 2.0
"""What the user's earlier choice of a reading adds to its log-odds."""

Confidences = Sequence[tuple[int, float]]
"""Where each word begins, and how sure the recogniser was of it, in order."""


class Job(NamedTuple):
    passage: Passage
    personal: Personal
    rescorer: Rescorer | None


class Repairer:
    def __init__(self, store: NgramStore, scorer: NgramScorer, checker: Checker) -> None:
        self._store = store
        self._checker = checker
        self._gaps = GapFiller(store, scorer)
        with closing(Bundle(CLEANUP_DATABASE, "cleanup")) as bundle:
            self._errors = ErrorModel(Tables.load(bundle), store)
            networks = Network.load(bundle, "ranker"), Network.load(bundle, "rescorer")
        self._ranker = Ranker(*networks, self._errors)
        self._proposer = Proposer(self._errors, scorer, store, checker.shape)

    def repairs(self, job: Job, confidences: Confidences) -> Iterator[Correction]:
        passage = job.passage
        for place, span in passage.gaps.items():
            yield self._fill(job, place, span)
        if not passage.open.any():
            return
        ranked = dict(self._ranked(job, confidences))
        for place in passage.non_word.nonzero()[0].tolist():
            if found := self._for_non_word(job, place, ranked.get(place)):
                ranked[place] = found
        for place, found in ranked.items():
            named = policy.is_name(passage, place) and not self._is_mashed(passage, place)
            if not named or found.confidence >= _WORTH_OFFERING_FOR_A_NAME:
                yield found

    def _is_mashed(self, passage: Passage, place: int) -> bool:
        word = passage.written(place)
        return passage.non_word.item(place) and len(word) > 4 and self._checker.is_mashed(word)

    def _for_non_word(self, job: Job, place: int, found: Correction | None) -> Correction | None:
        passage, speaker = job.passage, self._errors.tables.speaker
        if job.personal.words:
            found = job.personal.with_own_word(passage, place, found, speaker)
        if (not found or found.confidence < _HOPELESS) and self._is_mashed(passage, place):
            return self._fill(job, place, (passage.starts[place], passage.ends[place]))
        return found

    def _ranked(self, job: Job, confidences: Confidences) -> Iterator[tuple[int, Correction]]:
        passage = job.passage
        readings = self._proposer.readings(passage)
        if not len(readings.place):
            return
        logits = self._ranker.logits(passage, readings, job.rescorer)
        if confidences:
            logits += _doubts(passage, confidences)[readings.place]
        if job.personal.corrections:
            logits += _ACCEPTED_BEFORE * self._accepted_before(job, readings)
        chances = shares(logits, readings.place)
        listed = (np.bincount(readings.place, chances) >= _WORTH_OFFERING)[readings.place]
        order = np.lexsort((-chances, readings.place))
        order = order[(listed | passage.non_word[readings.place])[order]]
        bars = policy.bars(passage) if len(order) else np.empty(0)
        for place, group in groupby(order.tolist(), readings.place.item):
            rows = list(group)
            yield place, self._correction(passage, readings, rows, chances.item(rows[0]), bars)

    def _accepted_before(self, job: Job, readings: Readings) -> np.ndarray:
        meant = (
            job.personal.corrections.get(job.passage.keys[place], "") for place in readings.place
        )
        offered = (self._errors.text_of(*numbers) for numbers in readings.meant.tolist())
        return np.array([one.lower() == other for one, other in zip(meant, offered, strict=True)])

    def _correction(
        self, passage: Passage, readings: Readings, rows: list[int], chance: float, bars: np.ndarray
    ) -> Correction:
        """Describe the readings `rows` of one place, the likeliest first."""
        best, text = rows[0], passage.text
        place, span = readings.place.item(best), readings.span.item(best)
        start, end = passage.starts[place], passage.ends[place + span - 1]
        alternatives = []
        for row in rows:
            if readings.span[row] <= span:
                stop = passage.ends[place + readings.span[row] - 1]
                spelled = self._spell(passage, place, readings.meant[row].tolist())
                alternatives.append(spelled + text[stop:end])
        meant = self._errors.text_of(*readings.meant[best].tolist())
        new, traits = self._errors.ids[readings.meant[best]], readings.features[best]
        applied = (
            chance >= min(bars[place : place + span].tolist())
            and not policy.is_protected(passage, place, span, meant, chance, self._checker.lexicon)
            and not policy.may_change_a_name(passage, place, new, traits, self._store)
        )
        alternatives = list(dict.fromkeys(alternatives))[:ALTERNATIVES]
        return Correction(start, end, text[start:end], alternatives, chance, applied)

    def _spell(self, passage: Passage, place: int, numbers: list[int]) -> str:
        """Write a reading in its usual case, with the capitals and apostrophes of the text."""
        forms, words = self._store.vocabulary.forms, []
        for number in filter(None, numbers):
            known = self._errors.ids.item(number)
            words.append(forms[known] if known >= FIRST_WORD else self._errors.tables.words[number])
        original = passage.written(place)
        words = (
            [word.upper() for word in words] if original.isupper() and len(original) > 1 else words
        )
        words[0] = follow_case(words[0], original[0])
        return follow_apostrophe(" ".join(words), passage.text)

    def _fill(self, job: Job, place: int, span: tuple[int, int]) -> Correction:
        words, chance = self._gaps.fill(job.passage, place, span, job.rescorer)
        if job.passage.starts_sentence(place):
            words = list(map(capitalise, words))
        return Correction(
            *span, job.passage.text[slice(*span)], words[:ALTERNATIVES], chance, False
        )


def _doubts(passage: Passage, confidences: Confidences) -> np.ndarray:
    """Return, by token, how far the recogniser's own doubt moves the log-odds of an error."""
    starts, sure = np.array(confidences).T
    sure = sure.clip(0.01, 0.99)[(starts.searchsorted(passage.starts, "right") - 1).clip(0)]
    return (0.5 * (2 - np.log(sure / (1 - sure)))).clip(-1, 1)
