"""Says which rules run, and in which stage."""

from collections.abc import Iterable, Iterator

import numpy as np

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Options, Proposal, Rule, Source
from oracle_desktop.cleanup.rules import spoken
from oracle_desktop.errors import Progress
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.text.corrections import Correction


class Rules:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models

    def stages(self, options: Options, progress: Progress) -> list[list[Rule]]:
        first: list[Rule] = []
        if options.punctuation:
            first.append(
                lambda text: _proposals(
                    spoken.punctuation(text, self._is_phrase), Source.SPOKEN_MARK
                )
            )
        if options.fillers:
            first.append(lambda text: _proposals(spoken.fillers(text), Source.FILLER))
        return [first, [self._capitals]] if options.capitals else [first]

    def _capitals(self, text: str) -> Iterator[Proposal]:
        passage = Passage(text, self._models.store, self._models.lexicon)
        return _proposals(spoken.capitals(text, [], lambda _: passage), Source.CAPITAL)

    def _is_phrase(self, first: str, second: str) -> bool:
        store = self._models.store
        ids = np.array([store.vocabulary.ids.get(word, 0) for word in (first, second)])
        if not FIRST_WORD <= ids.min() <= ids.max() < store.vocabulary.size:
            return False
        return bool(self._models.scorer.pairs(ids[:1], ids[1:])[0] > 8 * store.unigram[ids[1]])


def _proposals(found: Iterable[Correction], source: Source) -> Iterator[Proposal]:
    return (
        Proposal(one.start, one.end, one.alternatives, one.confidence, source, "") for one in found
    )
