"""Scores many word sequences at once against the n-gram table."""

import json

import numpy as np

from oracle_desktop.predict.ngrams import packing
from oracle_desktop.predict.ngrams.packing import ID_BITS
from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID, NgramStore

_ROWS = "SELECT context, backoff, successors FROM grams WHERE context "


class _Rows:
    """Rows of the table, laid out so that one search finds any number of n-grams."""

    def __init__(self, store: NgramStore, where: str, parameter: object) -> None:
        rows = store.bundle.query(f"{_ROWS}{where} ORDER BY context", [parameter])
        # A last row that matches nothing keeps every search inside the arrays.
        contexts, backoffs, blobs = zip(*rows, (1 << 62, 0, b"\xff" * 4), strict=True)
        try:
            self._contexts = np.array(contexts)
            self._backoffs = packing.WEIGHTS.take(backoffs)
            self._entries = np.frombuffer(b"".join(blobs), packing.ENTRY)
            sizes = [len(blob) // packing.ENTRY.itemsize for blob in blobs]
            # key = row << ID_BITS | word. Unlike np.repeat, a running sum lets other threads run.
            self._keys = np.zeros(len(self._entries), np.int64)
            np.add.at(self._keys, np.cumsum(sizes[:-1], dtype=np.intp), 1 << ID_BITS)
            self._keys.cumsum(out=self._keys)
            self._keys |= self._entries >> packing.ID_SHIFT
        except (ValueError, TypeError, IndexError) as error:
            raise store.bundle.damaged(error) from error

    def interpolate(self, contexts: np.ndarray, words: np.ndarray, lower: np.ndarray) -> np.ndarray:
        rows = self._contexts.searchsorted(contexts)
        keys = rows << ID_BITS | words
        places = self._keys.searchsorted(keys)
        weights = packing.weights_of(self._entries.take(places)) * (self._keys.take(places) == keys)
        mixed = weights + self._backoffs.take(rows) * lower
        return np.where((self._contexts.take(rows) == contexts) & (words > 0), mixed, lower)


class NgramScorer:
    """Gives the same Kneser-Ney probabilities as prediction does, for chosen words only."""

    def __init__(self, store: NgramStore) -> None:
        self._store = store
        self.unigram = np.concatenate(([1], store.unigram[1:]), dtype=np.float32)
        """Id 0 stands for any token at all, so it is certain after every history."""
        self._pairs = _Rows(store, "< ?", 1 << ID_BITS)

    def pairs(self, previous: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Return each word's probability after one token. This needs no trip to the database."""
        # The table is far larger than a processor's cache, so a repeated search is worth avoiding.
        keys, places = np.unique(previous << ID_BITS | words, return_inverse=True)
        words = keys & packing.ID_MASK
        unigram = self.unigram.take(words)
        return self._pairs.interpolate(keys >> ID_BITS, words, unigram)[places]

    def sequences(self, ids: np.ndarray) -> np.ndarray:
        """Return the log-probability of each token of each row, from its fourth token on."""
        words, context = ids[:, 3:], ids[:, 2:-1]
        chances = self.pairs(context, words)
        ended = context == PARAGRAPH_ID
        contexts = []
        for back, earlier in enumerate((ids[:, 1:-2], ids[:, :-3]), 1):
            context = np.where(ended, 0, context | earlier << ID_BITS * back)
            contexts.append(context)
            ended = ended | (earlier == PARAGRAPH_ID)
        wanted = json.dumps(list(set(np.concatenate(contexts, axis=None).tolist())))
        rows = _Rows(self._store, "IN (SELECT value FROM json_each(?))", wanted)
        for context in contexts:
            chances = rows.interpolate(context, words, chances)
        return np.log(chances)
