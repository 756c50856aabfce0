"""How the context model splits each word of the vocabulary into pieces."""

import re
from typing import TYPE_CHECKING

import numpy as np

from oracle_desktop.predict.ngrams.vocabulary import Vocabulary
from oracle_desktop.text.casing import capitalise

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

Pieces = tuple[int, ...]

DEPTH = 3
"""Pieces kept of each word. Hardly any two words share more."""
END = -1
"""Stands for the pieces after a word's last."""
LOWER, UPPER = range(2)
_BATCH = 1000
"""Words turned into an array at a time, during which no other thread can run."""
_INSIDE_A_WORD = re.compile(r"'?[A-Za-z]")


class WordPieces:
    def __init__(self, model: "LanguageModel", vocabulary: Vocabulary) -> None:
        self.split = model.pieces
        self._vocabulary = vocabulary
        inside = [bool(_INSIDE_A_WORD.match(text)) for text in model.piece_texts()]
        self.continues_word = np.array(inside, np.float32)
        """By piece, 1 if it goes on with the word before it, and 0 if it ends that word."""
        self._table = self._table_of(vocabulary.forms[: vocabulary.size])
        self._extras: list[str] = []

    def table(self, *, after_space: bool) -> np.ndarray:
        """Return the pieces of every word, the present extras included: (DEPTH, case, word)."""
        size = self._vocabulary.size
        extras = self._vocabulary.keys[size:]
        if extras != self._extras:
            kept = len(self._extras) if extras[: len(self._extras)] == self._extras else 0
            parts = self._table[..., : size + kept], self._table_of(extras[kept:])
            self._table, self._extras = np.concatenate(parts, axis=-1), extras
        return self._table[int(after_space)]

    def _table_of(self, forms: list[str]) -> np.ndarray:
        """Return (without and with a space before, DEPTH, case, word)."""
        table = np.empty((2, DEPTH, 2, len(forms)), np.int32)
        for start in range(0, len(forms), _BATCH):
            batch = slice(start, start + _BATCH)
            for spaced, gap in enumerate(("", " ")):
                for case, write in ((LOWER, str.lower), (UPPER, capitalise)):
                    words = (self.split(gap + write(form)) + [END] * DEPTH for form in forms[batch])
                    table[spaced, :, case, batch] = np.transpose([word[:DEPTH] for word in words])
        return table
