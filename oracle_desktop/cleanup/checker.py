"""Judges single words. It loads quickly, so the window and learning use it without the rest."""

from collections.abc import Container, Iterator
from contextlib import closing
from functools import lru_cache

import numpy as np

from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.cleanup.policy import is_name
from oracle_desktop.cleanup.wordlikeness import wordlikeness
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.spelling.lexicon import Lexicon
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.text.tokens import LONGEST_WORD, word_key

GIBBERISH = 0.5
_GIBBERISH_NAME = 0.05
_IN_DICTIONARIES = 70


class Checker:
    def __init__(self) -> None:
        with closing(Bundle(CLEANUP_DATABASE, "cleanup")) as bundle:
            self.lexicon = Lexicon(bundle)
            self._network = Network.load(bundle, "gibberish")
        self.shape = lru_cache(maxsize=4096)(lambda word: wordlikeness(self._network, word))
        """The network's own verdict, whether or not the word is listed."""

    def wordlikeness(self, word: str) -> float:
        word = word.strip()[: LONGEST_WORD + 1].encode(errors="replace").decode()
        listed = self.lexicon.look_up([word_key(word)])[0][0] <= _IN_DICTIONARIES
        return max(self.shape(word), 0.99 * bool(listed))

    def is_mashed(self, word: str) -> bool:
        """Say whether a word is gibberish. One that is written like a name gets more leeway."""
        return self.wordlikeness(word) < (_GIBBERISH_NAME if word.istitle() else GIBBERISH)

    def garbled(
        self, text: str, store: NgramStore, own: Container[str]
    ) -> Iterator[tuple[int, int]]:
        """Yield the span of each non-word that cannot pass for a name or an acronym."""
        for start, end, first, last in pieces_of(text):
            passage = Passage(text[start:end], store, self.lexicon, own)
            for place in np.flatnonzero(passage.non_word).tolist():
                span = start + passage.starts[place], start + passage.ends[place]
                word = passage.written(place)
                spared = is_name(passage, place) and not (len(word) > 5 and self.is_mashed(word))
                if first <= span[0] < last and not spared:
                    yield span
