"""Judges single words. It loads quickly, so the window and learning use it without the rest."""

from collections.abc import Container, Iterator

import numpy as np

from oracle_desktop.cleanup.guards import is_name
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.text import prose
from oracle_desktop.text.tokens import LONGEST_WORD, word_key

GIBBERISH = 0.5
_GIBBERISH_NAME = 0.05
_IN_DICTIONARIES = 70


class Checker:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        self.lexicon = models.lexicon

    def wordlikeness(self, word: str) -> float:
        word = word.strip()[: LONGEST_WORD + 1].encode(errors="replace").decode()
        listed = self.lexicon.look_up([word_key(word)])[0][0] <= _IN_DICTIONARIES
        return max(self._models.word_shape(word), 0.99 * bool(listed))

    def is_mashed(self, word: str) -> bool:
        """Say whether a word is gibberish. One that is written like a name gets more leeway."""
        return self.wordlikeness(word) < (_GIBBERISH_NAME if word.istitle() else GIBBERISH)

    def garbled(self, text: str, own: Container[str]) -> Iterator[tuple[int, int]]:
        """Yield the span of each non-word that cannot pass for a name or an acronym."""
        not_prose = prose.not_prose(text)
        for start, end, first, last in pieces_of(text):
            skipped = prose.within(not_prose, start, end)
            passage = Passage(text[start:end], self._models.store, self.lexicon, own, skipped)
            for place in np.flatnonzero(passage.non_word).tolist():
                span = start + passage.starts[place], start + passage.ends[place]
                word = passage.written(place)
                spared = is_name(passage, place) and not (len(word) > 5 and self.is_mashed(word))
                if first <= span[0] < last and not spared:
                    yield span
