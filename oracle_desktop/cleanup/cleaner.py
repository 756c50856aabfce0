"""Finds the garbled words of a text, and decides which to correct and which only to point out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from oracle_desktop.cleanup import guards, spoken
from oracle_desktop.cleanup.checker import GIBBERISH, Checker
from oracle_desktop.cleanup.correction import Cleanup, Correction, apply, without_overlaps
from oracle_desktop.cleanup.error_model import SAME, SEEN, ErrorModel, Tables
from oracle_desktop.cleanup.gaps import GapFiller
from oracle_desktop.cleanup.network import Network, shares
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.cleanup.personal import Personal
from oracle_desktop.cleanup.ranker import Ranker
from oracle_desktop.cleanup.readings import Proposer, Readings
from oracle_desktop.cleanup.rescoring import Rescorer
from oracle_desktop.cleanup.scoring import Scorer
from oracle_desktop.errors import Progress
from oracle_desktop.predict.store import NgramStore
from oracle_desktop.predict.vocabulary import FIRST_WORD
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.storage.folders import CLEANUP_DATABASE
from oracle_desktop.text.casing import capitalise, follow_apostrophe, follow_case

if TYPE_CHECKING:
    from oracle_desktop.predict.context.runtime import LanguageModel

T = dict(non=0.6, real=0.85, offer=0.25, name=0.5)
_ALTERNATIVES = 5
_HOPELESS = 0.1
_PHRASE = 8
"""Two words are a phrase if the first makes the second this many times likelier."""

Confidences = Sequence[tuple[int, float]]
"""Where each word begins, and how sure the recogniser was of it, in order."""


class Options(NamedTuple):
    punctuation: bool = False
    capitals: bool = False
    fillers: bool = False


@dataclass
class _Job:
    passage: Passage
    personal: Personal
    rescorer: Rescorer | None


class Cleaner:
    def __init__(self, store: NgramStore, checker: Checker) -> None:
        self._store = store
        self._checker = checker
        self._scorer = Scorer(store)
        self._gaps = GapFiller(store, self._scorer)
        with closing(Bundle(CLEANUP_DATABASE, "cleanup")) as bundle:
            self._errors = ErrorModel(Tables.load(bundle), store)
            networks = Network.load(bundle, "ranker"), Network.load(bundle, "rescorer")
        self._rescorer = lru_cache(maxsize=1)(Rescorer)
        self._ranker = Ranker(*networks, self._errors)
        self._proposer = Proposer(self._errors, self._scorer, store, checker.shape)

    def clean(
        self,
        text: str,
        options: Options,
        confidences: Confidences,
        personal: Personal,
        model: "LanguageModel | None",
        progress: Progress,
    ) -> Cleanup:
        rescorer = self._rescorer(model) if model else None
        passage_of = partial(Passage, store=self._store, lexicon=self._checker.lexicon)
        found: list[Correction] = []
        for start, end, first, last in pieces_of(text):
            progress(first, len(text))
            piece = text[start:end]
            job = _Job(passage_of(piece, own=personal.words), personal, rescorer)
            heard = confidences[
                bisect_left(confidences, (start,)) : bisect_left(confidences, (end,))
            ]
            corrections = [
                *(spoken.punctuation(piece, self._is_phrase) if options.punctuation else ()),
                *(spoken.fillers(piece) if options.fillers else ()),
                *personal.remembered(job.passage, self._store),
                *self._repairs(job, [(place - start, sure) for place, sure in heard]),
            ]
            corrections = without_overlaps(corrections)
            if options.capitals:
                corrections = spoken.capitals(piece, corrections, passage_of)
            found += (
                replace(correction, start=start + correction.start, end=start + correction.end)
                for correction in corrections
                if first <= start + correction.start < last
            )
        found = without_overlaps(found)
        return Cleanup(apply(text, found), found)

    def _is_phrase(self, first: str, second: str) -> bool:
        vocabulary = self._store.vocabulary
        ids = np.array([vocabulary.ids.get(word, 0) for word in (first, second)])
        if not FIRST_WORD <= ids.min() <= ids.max() < vocabulary.size:
            return False
        return bool(self._scorer.pairs(ids[:1], ids[1:])[0] > _PHRASE * self._store.unigram[ids[1]])

    def _repairs(self, job: _Job, confidences: Confidences) -> Iterator[Correction]:
        passage = job.passage
        for place, span in passage.gaps.items():
            yield self._fill(job, place, span)
        if not passage.open.any():
            return
        ranked = dict(self._ranked(job, confidences))
        for place in np.flatnonzero(passage.non_word).tolist():
            found = ranked.pop(place, None)
            if job.personal.words:
                found = job.personal.with_own_word(passage, place, found, self._checker.lexicon)
            key = passage.keys[place]
            if (
                (not found or found.confidence < _HOPELESS)
                and len(key) > 4
                and self._checker.shape(key) < GIBBERISH
            ):
                found = self._fill(job, place, (passage.starts[place], passage.ends[place]))
            elif found and found.confidence < T["name"] and guards.is_name(passage, place):
                found = None
            if found:
                yield found
        yield from ranked.values()

    def _ranked(self, job: _Job, confidences: Confidences) -> Iterator[tuple[int, Correction]]:
        passage = job.passage
        readings = self._proposer.readings(passage)
        if not len(readings.place):
            return
        logits = self._ranker.logits(passage, readings, job.rescorer)
        if confidences:
            logits += _doubts(passage, confidences)[readings.place]
        if job.personal.corrections:
            logits += 2 * self._accepted_before(job, readings)
        chances = shares(logits, readings.place)
        listed = (np.bincount(readings.place, chances) >= T["offer"])[readings.place]
        order = np.lexsort((-chances, readings.place))
        order = order[(listed | passage.non_word[readings.place])[order]]
        for place, rows in groupby(order.tolist(), readings.place.item):
            rows = list(rows)  # type: ignore[assignment]
            if found := self._correction(passage, readings, rows, chances.item(rows[0])):
                yield place, found

    def _accepted_before(self, job: _Job, readings: Readings) -> np.ndarray:
        meant = (
            job.personal.corrections.get(job.passage.keys[place], "") for place in readings.place
        )
        offered = (self._errors.text_of(*numbers) for numbers in readings.meant.tolist())
        return np.array([one.lower() == other for one, other in zip(meant, offered, strict=True)])

    def _correction(
        self, passage: Passage, readings: Readings, rows: list[int], chance: float
    ) -> Correction | None:
        """Describe the readings `rows` of one place, the likeliest first."""
        best, text = rows[0], passage.text
        place, span = readings.place.item(best), readings.span.item(best)
        start, end = passage.starts[place], passage.ends[place + span - 1]
        odd = passage.non_word[place : place + span].any()
        if not odd and guards.is_name(passage, place) and chance < T["name"]:
            return None
        alternatives = []
        for row in rows:
            if readings.span[row] <= span:
                stop = passage.ends[place + readings.span[row] - 1]
                spelled = self._spell(passage, place, readings.meant[row].tolist())
                alternatives.append(spelled + text[stop:end])
        meant = self._errors.text_of(*readings.meant[best].tolist())
        applied = chance >= (T["non"] if odd else T["real"]) and not guards.is_protected(
            passage, place, span, meant, self._checker.lexicon
        )
        if applied and passage.capital[place]:
            # A capital at the start of a sentence may be a name's, so only known slips are undone.
            traits, word = readings.features[best], passage.ids[place]
            everyday = word >= FIRST_WORD and self._store.capitals[word] < 0.1
            applied = bool(everyday or traits[SEEN] or (traits[SAME] and " " not in meant))
        alternatives = list(dict.fromkeys(alternatives))[:_ALTERNATIVES]
        return Correction(start, end, text[start:end], alternatives, chance, applied)

    def _spell(self, passage: Passage, place: int, numbers: list[int]) -> str:
        """Write a reading in its usual case, with the capitals and apostrophes of the text."""
        forms, words = self._store.vocabulary.forms, []
        for number in filter(None, numbers):
            known = self._errors.ids.item(number)
            words.append(forms[known] if known >= FIRST_WORD else self._errors.tables.words[number])
        original = passage.text[passage.starts[place] : passage.ends[place]]
        words = (
            [word.upper() for word in words] if original.isupper() and len(original) > 1 else words
        )
        words[0] = follow_case(words[0], original[0])
        return follow_apostrophe(" ".join(words), passage.text)

    def _fill(self, job: _Job, place: int, span: tuple[int, int]) -> Correction:
        words, chance = self._gaps.fill(job.passage, place, span, job.rescorer)
        if job.passage.starts_sentence(place):
            words = list(map(capitalise, words))
        return Correction(
            *span, job.passage.text[slice(*span)], words[:_ALTERNATIVES], chance, False
        )


def _doubts(passage: Passage, confidences: Confidences) -> np.ndarray:
    """Return, by token, how far the recogniser's own doubt moves the log-odds of an error."""
    starts, sure = np.array(confidences).T
    sure = sure.clip(0.01, 0.99)[(starts.searchsorted(passage.starts, "right") - 1).clip(0)]
    return np.asarray((0.5 * (2 - np.log(sure / (1 - sure)))).clip(-1, 1))
