"""Tells a plausible word or name from keyboard mashing.

A small network reads a sparse vector of the string's letters, their positions and their n-grams.
"""

import re
import zlib
from collections.abc import Iterable

import numpy as np

from oracle_desktop.cleanup.network import Network
from oracle_desktop.text.tokens import fold

CLASSIC, POSITIONS, SEQUENCES = "classic", "positions", "sequences"
FEATURE_SETS = (CLASSIC, POSITIONS, SEQUENCES)

_LETTERS = 26
_PER_SYLLABLE, _FINAL_VOWEL, _FIRST_POSITION = 26, 27, 28
_FROM_START, _FROM_END = 12, 4
_FIRST_SEQUENCE = _FIRST_POSITION + (_FROM_START + _FROM_END) * _LETTERS
_BUCKETS = 1 << 15
WIDTH = _FIRST_SEQUENCE + _BUCKETS
INPUTS = (
    f"letter_counts:{_LETTERS}",
    "letters_per_syllable",
    "final_vowel",
    f"letter_at_position:{_FROM_START}+{_FROM_END}",
    f"hashed_2_to_4_grams:{_BUCKETS}",
)
"""The blocks of the network's input, in order. These names are stored with its weights."""
_LONGEST = 64
_SYLLABLE = re.compile("[aeiouy]+")
_NOT_A_LETTER = re.compile("[^a-z]+")


def letters_of(word: str) -> str:
    return _NOT_A_LETTER.sub("", fold(word[:_LONGEST].lower()))


def features(letters: str, sets: Iterable[str] = FEATURE_SETS) -> tuple[list[int], list[float]]:
    """Return the inputs that are not zero, and their values. An input may repeat, and adds up."""
    codes = [ord(letter) - ord("a") for letter in letters]
    inputs = [_PER_SYLLABLE, _FINAL_VOWEL, *codes]
    values = [len(letters) / max(len(_SYLLABLE.findall(letters)), 1), letters[-1] in "aeiouy"]
    if POSITIONS in sets:
        places = [
            *enumerate(codes[:_FROM_START]),
            *enumerate(codes[: -_FROM_END - 1 : -1], _FROM_START),
        ]
        inputs += [_FIRST_POSITION + place * _LETTERS + code for place, code in places]
    if SEQUENCES in sets:
        marked = f"^{letters}$".encode()
        inputs += [
            _FIRST_SEQUENCE + zlib.crc32(marked[start : start + length]) % _BUCKETS
            for length in (2, 3, 4)
            for start in range(len(marked) - length + 1)
        ]
    return inputs, values + [1.0] * (len(inputs) - len(values))


def wordlikeness(network: Network, word: str, sets: Iterable[str] = FEATURE_SETS) -> float:
    letters = letters_of(word)
    if not letters:  # Other alphabets cannot be judged, and what has no letters is no word.
        return 0.5 if any(map(str.isalpha, word[:_LONGEST])) else 0.0
    inputs, values = features(letters, sets)
    logit = network.finish(np.array(values, np.float32) @ network.layers[0][inputs])
    return float(1 / (1 + np.exp(-logit.clip(-30, 30))))
