"""Cleans a text of any length, a passage at a time."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.cleanup.ranking.rescoring import Rescorer
from oracle_desktop.cleanup.repairs import Confidences, Job, Repairer
from oracle_desktop.cleanup.rules import spoken
from oracle_desktop.errors import Progress
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.text.corrections import Cleanup, Correction, apply, without_overlaps

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_PHRASE = 8
"""Two words are a phrase if the first makes the second this many times likelier."""


class Options(NamedTuple):
    punctuation: bool = False
    capitals: bool = False
    fillers: bool = False


class Cleaner:
    def __init__(self, store: NgramStore, checker: Checker) -> None:
        self._store = store
        self._checker = checker
        self._scorer = NgramScorer(store)
        self._repairer = Repairer(store, self._scorer, checker)
        self._rescorer = lru_cache(maxsize=1)(Rescorer)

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
            job = Job(passage_of(piece, own=personal.words), personal, rescorer)
            heard = confidences[
                bisect_left(confidences, (start,)) : bisect_left(confidences, (end,))
            ]
            corrections = [
                *(spoken.punctuation(piece, self._is_phrase) if options.punctuation else ()),
                *(spoken.fillers(piece) if options.fillers else ()),
                *personal.remembered(job.passage),
                *self._repairer.repairs(job, [(place - start, sure) for place, sure in heard]),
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
