"""The models that cleanup works with. Each is read from its database on first use."""

import zlib
from collections.abc import Callable
from contextlib import closing
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.wordlikeness import INPUTS, wordlikeness
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.spelling.lexicon import Lexicon
from oracle_desktop.storage.bundle import Bundle

if TYPE_CHECKING:
    from oracle_desktop.predict.spelling.error_model import ErrorModel


class CleanupModels:
    def __init__(self, database: Path, store: NgramStore) -> None:
        """`store` is the n-gram table that the rankers in `database` were trained with."""
        self._database = database
        self.store = store

    def open(self) -> "closing[Bundle]":
        return closing(Bundle(self._database, "cleanup"))

    def ngram_fingerprint(self) -> str:
        """Return a checksum of the table's single-word probabilities, which any rebuild changes."""
        return f"{zlib.crc32(self.store.unigram.tobytes()):08x}"

    @cached_property
    def scorer(self) -> NgramScorer:
        return NgramScorer(self.store)

    @cached_property
    def lexicon(self) -> Lexicon:
        with self.open() as bundle:
            return Lexicon(bundle)

    @cached_property
    def errors(self) -> "ErrorModel":
        from oracle_desktop.predict.spelling.error_model import ErrorModel, ErrorTables

        with self.open() as bundle:
            return ErrorModel(ErrorTables.load(bundle), self.store)

    @cached_property
    def word_shape(self) -> Callable[[str], float]:
        """Gives the chance that a string is a word and not mashing, from its letters alone."""
        with self.open() as bundle:
            network = Network.load(bundle, "gibberish", INPUTS)
        return lru_cache(maxsize=4096)(partial(wordlikeness, network))
