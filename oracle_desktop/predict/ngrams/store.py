"""Reads the n-gram database."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from oracle_desktop.predict.ngrams import packing
from oracle_desktop.predict.ngrams.vocabulary import Vocabulary
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.text.tokens import MARKS, PARAGRAPH

PARAGRAPH_ID = MARKS.index(PARAGRAPH)


class Row(NamedTuple):
    """What follows one history."""

    length: int
    backoff: float
    ids: np.ndarray
    weights: np.ndarray
    entries: np.ndarray


class NgramStore:
    def __init__(self, path: Path) -> None:
        self.bundle = Bundle(path, "ngrams")
        self.vocabulary = Vocabulary(self.bundle.lines("words"))
        self.unigram = self.bundle.array("unigram")
        self.frequency = self.bundle.array("frequency")
        self.capitals = self.bundle.array("capitals").astype(np.float32)
        # The rows of single words are long and recur, so the many others must not push them out.
        self._word_row = lru_cache(maxsize=1024)(self._row)
        self._longer_row = lru_cache(maxsize=2048)(self._row)
        self.recased = lru_cache(maxsize=2048)(self._recased)

    def frequency_of(self, number: int) -> float:
        """Return a token's share of the corpus, which for an extra word is 0."""
        return self.frequency.item(number) if number < self.vocabulary.size else 0.0

    def key_frequency(self, key: str) -> float:
        return self.frequency_of(self.vocabulary.ids.get(key, self.vocabulary.size))

    @staticmethod
    def history(keys: list[str]) -> list[str]:
        """Return the longest ending of `keys` that the table could hold."""
        last = keys[1 - packing.ORDER :]
        return last[max((i for i, key in enumerate(last) if key == PARAGRAPH), default=0) :]

    def rows(self, history: Sequence[int]) -> list[Row]:
        """Return the rows of the stored endings of `history`, shortest first."""
        rows, context = [], 0
        for length, token in enumerate(history[: -packing.ORDER : -1], 1):
            context |= token << packing.ID_BITS * (length - 1)
            if row := (self._word_row if length == 1 else self._longer_row)(context, length):
                rows.append(row)
            if token == PARAGRAPH_ID:
                break
        return rows

    def _row(self, context: int, length: int) -> Row | None:
        query = "SELECT backoff, successors FROM grams WHERE context = ?"
        for backoff, successors in self.bundle.query(query, (context,)):
            try:
                entries = np.frombuffer(successors, packing.ENTRY)
                ids = packing.ids_of(entries)
                if ids[ids.argmax()] >= self.vocabulary.size:
                    raise ValueError("a word is out of range")
                weight = packing.WEIGHTS.item(backoff)
            except (ValueError, TypeError, IndexError) as error:
                raise self.bundle.damaged(error) from error
            return Row(length, weight, ids, packing.weights_of(entries), entries)
        return None

    def _recased(self, previous: int) -> dict[str, str]:
        """Return, by key, the words that have an unusual case after the token `previous`."""
        rows = self.bundle.query("SELECT forms FROM casings WHERE previous = ?", (previous,))
        return {form.lower(): form for (forms,) in rows for form in str(forms).split()}

    def close(self) -> None:
        self.bundle.close()
