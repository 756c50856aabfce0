"""Suggests words for a gap, or for garble that resembles nothing, from the words around it."""

import numpy as np

from oracle_desktop.cleanup.context_scorer import ContextScorer, Question
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import MARGIN, Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.offensive import is_offensive
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.corrections import ALTERNATIVES

_COMMON, _SHORTLIST, _RESCORED = 5000, 50, 20
_TRUST = 0.6
"""How often a gap is one common word at all."""


class GapFiller:
    def __init__(self, models: CleanupModels) -> None:
        self._store = store = models.store
        self._scorer = models.scorer
        self._common = np.sort(np.argsort(-store.frequency[FIRST_WORD:])[:_COMMON]) + FIRST_WORD

    def fill(self, passage: Passage, place: int, context: ContextScorer | None) -> Proposal:
        """Propose the words that fit best where the token `place` stands."""
        span = passage.gaps.get(place, (passage.starts[place], passage.ends[place]))
        ids, pairs, forms = self._common, self._scorer.pairs, self._store.vocabulary.forms
        before, _, after = passage.padded[place + MARGIN - 1 :][:3, None]
        ids = ids[np.argsort(-pairs(before, ids) * pairs(ids, after))[:_SHORTLIST]]
        ids = ids[[not is_offensive(forms[number].lower()) for number in ids]]
        new = np.column_stack((ids, np.zeros_like(ids)))
        rows = passage.windows(np.full_like(ids, place), np.ones_like(ids), new)
        scores = self._scorer.sequences(rows).sum(axis=1)
        best = np.argsort(-scores)[:_RESCORED]
        words, scores = [forms[number] for number in ids[best]], scores[best]
        if context:
            scores = 0.3 * scores + 0.7 * context.scores(passage.text, [Question(*span, words)])
        chance = _TRUST / np.exp(scores - scores.max()).sum()
        words = [words[i] for i in np.argsort(-scores)[:ALTERNATIVES]]
        if passage.starts_sentence(place):
            words = list(map(capitalise, words))
        return Proposal(*span, words, float(chance), Source.GAP, "A word is missing here.")
