"""The wide list of valid words, most of which are too rare ever to be suggested."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oracle_desktop.storage.bundle import Bundle

WIDTH = 26
"""Bytes kept of each word."""

ABSENT = 100
"""The rarity of a word that no dictionary lists. Listed words have their SCOWL size, 10 to 95."""

NAME, MEDICAL, DRUG, REGIONAL = 1, 2, 4, 8
"""Flags: only ever capitalised; a medical term; a drug; a spelling not used in the US."""

ZIPF_STEPS = 20
"""A Zipf value is stored as a byte, in steps of a twentieth."""

_BRITISH = re.compile(r"[ao](?=e[b-df-np-z])|(?<=[a-z]{3}o)u(?=r)")
_ENDING = re.compile(
    r"(?:(?<=ic)ally|(?<=[^lyi])ly|(?<=[^yn])ness|less|like|(?<=[^osyhxz])s|'(?:ll|re|ve|d))$"
)
_BEGINNING = re.compile(
    "^(?:un|non|re|de|co|over|under|anti|hyper|hypo|intra|peri|post|pre|sub|micro|multi)(?=.{6})"
)


class Entries(NamedTuple):
    rarity: np.ndarray
    flags: np.ndarray
    zipf: np.ndarray
    """log10 of a string's uses in a billion words of English at large, misspellings included."""


class Lexicon:
    def __init__(self, bundle: Bundle) -> None:
        self.words = bundle.array("lexicon.words")
        self.rarity = bundle.array("lexicon.rarity")
        self.flags = bundle.array("lexicon.flags")
        counted = bundle.query("SELECT 1 FROM arrays WHERE name = 'lexicon.zipf'")
        self._zipf = bundle.array("lexicon.zipf") if counted else np.zeros_like(self.flags)

    def entries(self, keys: Sequence[str]) -> Entries:
        """Return what is known of each key. A possessive counts as its stem."""
        stems = np.array([key.removesuffix("'s").encode() for key in keys], f"S{WIDTH}")
        places = np.minimum(self.words.searchsorted(stems), len(self.words) - 1)
        listed = self.words[places] == stems
        return Entries(
            np.where(listed, self.rarity[places], ABSENT),
            self.flags[places] * listed,
            self._zipf[places] * listed / ZIPF_STEPS,
        )

    def look_up(self, keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return the rarity and flags of each key."""
        return self.entries(keys)[:2]

    def has_relative(self, key: str) -> bool:
        """Say whether an unlisted word is a listed one with a British spelling or an affix."""
        stems = {key, _ENDING.sub("", key), _BEGINNING.sub("", key)}
        relatives = (stems | {_BRITISH.sub("", stem) for stem in stems}) - {key}
        return bool(relatives) and bool((self.look_up(list(relatives))[0] < 80).any())
