"""The sentence tagger: a small BERT that says, of each bare word, its case and the mark after it.

Each word is cut into pieces alone, and its last piece carries the logits: MARKS, then CASES. The
model reads OPENING and up to WINDOW pieces, and BOUNDARY stands before a text's first word and
after its last. A longer text is read in windows that overlap, and each piece takes its logits from
a window in which it has at least `_MARGIN` pieces on both sides.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from oracle_desktop.errors import Progress, no_progress
from oracle_desktop.neural.models import Model

GRAPH, WEIGHTS, TOKENIZER = "tagger.onnx", "weights.bin", "tokenizer.json"
PUNCTUATION_MODEL = Model("punctuation", "sentence model", (GRAPH, WEIGHTS, TOKENIZER))

MARKS = ("", ",", ".", "?")
CASES = LOWER, CAPITAL, UPPER = range(3)
UNKNOWN, OPENING, BOUNDARY = 100, 101, 102
WINDOW = 95
_MARGIN = 20

TAGGED_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+|(?<=\d)[.,:]\d+)*")
"""What the model takes for one word. Whatever lies between two of them is hidden from it."""


class Tags(NamedTuple):
    marks: np.ndarray
    """(words, MARKS): the probability of each mark after each word."""
    cases: np.ndarray
    """(words, CASES)"""


class WordPieces:
    """Cuts words into the model's pieces, for training and for use alike."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self.of = lru_cache(maxsize=1 << 15)(self._cut)

    def _cut(self, word: str) -> list[int]:
        plain = word.lower().replace("’", "'")
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids) or [UNKNOWN]


class Tagger:
    def __init__(self, folder: Path) -> None:
        from oracle_desktop.neural.sessions import open_session

        self._pieces = WordPieces(folder)
        self._session = open_session(folder / GRAPH, threads=1)

    def tag(self, words: Sequence[str], progress: Progress = no_progress) -> Tags:
        """Tag `words`, which are taken to be a whole text. `progress` counts words."""
        cut = [self._pieces.of(word) for word in words]
        pieces = [BOUNDARY, *(piece for word in cut for piece in word), BOUNDARY]
        logits = np.empty((len(pieces), len(MARKS) + len(CASES)), np.float32)
        done = 0
        while done < len(pieces):
            progress(len(words) * done // len(pieces), len(words))
            start = max(0, min(done - _MARGIN, len(pieces) - WINDOW))
            end = start + WINDOW
            window = np.array([[OPENING, *pieces[start:end]]], np.int64)
            [found] = self._session.run(None, {"pieces": window})
            logits[done:end] = found[0, 1 + done - start :]
            done = end - _MARGIN if end < len(pieces) else end
        last_pieces = np.cumsum([len(word) for word in cut], dtype=np.int64)
        return Tags(*map(_softmax, np.split(logits[last_pieces], [len(MARKS)], axis=1)))


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)
