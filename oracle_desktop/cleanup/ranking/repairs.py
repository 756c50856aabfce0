"""Ranks the candidates of a passage, and proposes the likeliest reading of each doubtful word."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from oracle_desktop.cleanup.candidates.readings import CandidateFinder, Readings
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import Network, shares
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.ranking.ranker import Ranker
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.error_model import SEEN
from oracle_desktop.text.casing import follow_apostrophe, follow_case
from oracle_desktop.text.corrections import ALTERNATIVES

_WORTH_OFFERING = 0.18
_ACCEPTED_BEFORE = 2.0
"""What the user's earlier choice of a reading adds to its log-odds."""

Confidences = Sequence[tuple[int, float]]
"""Where each word begins, and how sure the recogniser was of it, in order."""


class Repairs:
    def __init__(self, models: CleanupModels) -> None:
        self._store, self._errors = models.store, models.errors
        with models.open() as bundle:
            networks = Network.load(bundle, "ranker"), Network.load(bundle, "rescorer")
        self._ranker = Ranker(*networks, self._errors)
        self._finder = CandidateFinder(self._errors, models.scorer, self._store, models.word_shape)

    def propose(
        self,
        passage: Passage,
        context: ContextScorer | None,
        confidences: Confidences,
        accepted: Mapping[str, str],
    ) -> Iterator[Proposal]:
        if not passage.open.any():
            return
        readings = self._finder.readings(passage)
        if not len(readings.place):
            return
        logits = self._ranker.logits(passage, readings, context)
        if confidences:
            logits += _doubts(passage, confidences)[readings.place]
        if accepted:
            logits += _ACCEPTED_BEFORE * self._accepted_before(passage, readings, accepted)
        chances = shares(logits, readings.place)
        listed = (np.bincount(readings.place, chances) >= _WORTH_OFFERING)[readings.place]
        order = np.lexsort((-chances, readings.place))
        order = order[(listed | passage.non_word[readings.place])[order]]
        for _, group in groupby(order.tolist(), readings.place.item):
            rows = list(group)
            yield self._proposal(passage, readings, rows, chances.item(rows[0]))

    def _accepted_before(
        self, passage: Passage, readings: Readings, accepted: Mapping[str, str]
    ) -> np.ndarray:
        meant = (accepted.get(passage.keys[place], "") for place in readings.place)
        offered = (self._errors.text_of(*numbers) for numbers in readings.meant.tolist())
        return np.array([one.lower() == other for one, other in zip(meant, offered, strict=True)])

    def _proposal(
        self, passage: Passage, readings: Readings, rows: list[int], chance: float
    ) -> Proposal:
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
        if span == 2:
            reason = "These words seem to have been split or misheard."
        elif passage.non_word[place]:
            reason = "This is not a known word."
        else:
            reason = "A similar word fits the sentence better."
        alternatives = list(dict.fromkeys(alternatives))[:ALTERNATIVES]
        attested = bool(readings.features[best, SEEN])
        return Proposal(start, end, alternatives, chance, Source.ERROR_MODEL, reason, attested)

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


def _doubts(passage: Passage, confidences: Confidences) -> np.ndarray:
    """Return, by token, how far the recogniser's own doubt moves the log-odds of an error."""
    starts, sure = np.array(confidences).T
    sure = sure.clip(0.01, 0.99)[(starts.searchsorted(passage.starts, "right") - 1).clip(0)]
    return (0.5 * (2 - np.log(sure / (1 - sure)))).clip(-1, 1)
