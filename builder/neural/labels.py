"""Turns written prose into what the tagger learns from: bare pieces, with marks and cases."""

import random
import re
from typing import NamedTuple

import numpy as np

from oracle_desktop.neural.punctuation import (
    BOUNDARY,
    CAPITAL,
    LOWER,
    MARKS,
    TAGGED_WORD,
    UPPER,
    WordPieces,
)

UNLABELLED = -100
"""The label that PyTorch's losses ignore."""
_BOUNDARY_CHANCE = 0.1
"""How often a paragraph is made to end a text."""

_WORD_AND_GAP = re.compile(rf"({TAGGED_WORD.pattern})([\W_]*)")
_CAREFUL_PROSE = re.compile(r"""["“(]?[A-Z].*[a-z].*[.?!]["”')]*\s*""")
_ABBREVIATED = re.compile(
    r"\b(?:[A-Za-z]\.){2,}|\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|vs|Mt|Gen|Sen|[A-HJ-Z])\.(?= )"
)


class Labelled(NamedTuple):
    word: str
    """In lower case."""
    mark: int
    """The place in `MARKS` of what follows the word."""
    case: int


def labelled(line: str) -> list[Labelled]:
    """Label each word. "!" and ";" count as full stops, and colons and dashes as commas."""
    line = _ABBREVIATED.sub(lambda found: found[0].replace(".", ""), line.replace("’", "'"))
    return [
        Labelled(word.lower(), MARKS.index(_mark_in(gap)), _case_of(word))
        for word, gap in _WORD_AND_GAP.findall(line + " ")
    ]


def _mark_in(gap: str) -> str:
    if "?" in gap:
        return "?"
    if re.search(r"[.!;]\W*\s", gap):
        return "."
    return "," if re.search(r"[,:—]|--| [-–] ", gap) else ""


def _case_of(word: str) -> int:
    if word.isupper() and len(word) > 1:
        return UPPER
    return CAPITAL if word[0].isupper() else LOWER


def training_rows(text: str, pieces: WordPieces) -> np.ndarray:
    """Return (pieces, 3): piece, mark and case. Lines that are not careful prose are left out."""
    boundary, chance = (BOUNDARY, UNLABELLED, UNLABELLED), random.Random(0)
    rows = [boundary]
    for line in text.splitlines():
        careful = _CAREFUL_PROSE.fullmatch(line) and " i " not in line
        for word, mark, case in labelled(line) if careful else ():
            *early, last = pieces.of(word)
            rows += [*((piece, UNLABELLED, UNLABELLED) for piece in early), (last, mark, case)]
        if rows[-1] != boundary and (not careful or chance.random() < _BOUNDARY_CHANCE):
            rows.append(boundary)
    return np.array(rows, np.int32)
