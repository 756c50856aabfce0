"""Reads recognisers' output beside what was meant, and lines their words up."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import read_text
from oracle_desktop.text.tokens import is_word, tokenize

FOLDS = 3
HABITS = frozenset(
    """um uh er erm ah eh oh hm hmm mm mmm mhm umm uhh ohh ok okay yeah yep yup ya gonna wanna
    gotta kinda sorta dunno cause cuz til alright""".split()
)
"""Transcribers differ over these, so a change to or from one teaches a habit and not a repair."""


class Pair(NamedTuple):
    heard: str
    meant: str
    fold: int
    """Rows of one recording share a fold, whichever recogniser heard them."""


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def read_table(path: Path, columns: int) -> Iterator[list[str]]:
    for number, line in enumerate(read_text(path)[0].splitlines(), 1):
        if line.strip():
            if len(row := line.split("\t")) != columns:
                raise OracleError(f"{path}, line {number}: expected {columns} columns, with tabs.")
            yield row


def read_pairs(folder: Path) -> tuple[list[Pair], list[Pair]]:
    """Return the rows of speech, and the single misspellings of spellings.tsv."""
    speech, spellings = [], []
    for path in sorted(folder.glob("*.tsv")):
        if path.stem == "spellings":
            spellings = [Pair(wrong, right, fold_of(wrong)) for wrong, right in read_table(path, 2)]
        else:
            for name, heard, meant in read_table(path, 3):
                speech.append(Pair(heard, meant, fold_of(name.rpartition("-")[0])))
    if not speech:
        raise OracleError(f"There are no .tsv files of id, heard and meant in {folder}.")
    return speech, spellings


def words_of(text: str) -> list[str]:
    return [key for _, _, key in tokenize(text) if is_word(key) or key == "<num>"]


def confusions(pair: Pair) -> Iterator[tuple[str, str]]:
    """Yield what was heard and meant, wherever one or two words stand for one or two."""
    heard, meant = words_of(pair.heard), words_of(pair.meant)
    i = j = 0
    for a, b, size in Levenshtein.editops(heard, meant).as_matching_blocks():
        old, new = heard[i:a], meant[j:b]
        i, j = a + size, b + size
        if len(old) == len(new):
            parts = [([wrong], [right]) for wrong, right in zip(old, new, strict=True)]
        else:
            parts = [(old, new)] if len(old) + len(new) == 3 and old and new else []
        for old, new in parts:
            wrong, right = " ".join(old), " ".join(new)
            near = Levenshtein.normalized_distance(wrong, right) <= 0.67
            if near and "<" not in wrong + right and HABITS.isdisjoint(old + new):
                yield wrong, right
