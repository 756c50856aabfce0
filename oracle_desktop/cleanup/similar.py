"""Finds the words that look or sound most like a string."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from oracle_desktop.cleanup.edits import sound_of

_SHORTLIST = 120


def signature(word: str, sound: str) -> tuple[int, int, int]:
    """Return bit sets of the letters, letter pairs and sounds. Like words differ in few bits."""
    letters = pairs = sounds = previous = 0
    for code in word.replace("'", "").encode():
        bit = 1 << code % 32
        letters |= bit << 32 if letters & bit else bit
        pairs |= 1 << (previous * 37 + code * 11) % 61
        previous = code
    previous = 0
    for code in sound.encode():
        sounds |= 1 << code % 29 | 1 << 29 + (previous * 13 + code) % 35
        previous = code
    return letters, pairs, sounds


class SimilarWords:
    def __init__(
        self,
        words: Sequence[str],
        sounds: Sequence[str],
        signatures: np.ndarray,
        rarity: np.ndarray,
    ) -> None:
        """`rarity` is each word's negative log-frequency."""
        self._words = np.array(words, object)
        self._sounds = np.array(sounds, object)
        self._signatures = signatures
        self._rarity = rarity
        self._handicap = (rarity * 0.9).astype(np.uint8)

    def near(self, heard: str, count: int) -> list[int]:
        """Return the places of up to `count` likely words, the likeliest first."""
        sound = sound_of(heard)
        letters, pairs, sounds = (
            np.bitwise_count(stored ^ np.uint64(bits))
            for stored, bits in zip(self._signatures, signature(heard, sound), strict=True)
        )
        rough = letters + letters + pairs + sounds + self._handicap
        bound = int(rough.min()) + 6
        while np.count_nonzero(rough <= bound) < _SHORTLIST and bound < 60:
            bound += 1
        places = np.flatnonzero(rough <= bound)
        spelled = cdist([heard], self._words[places].tolist(), scorer=OSA.distance)[0]
        sounded = cdist([sound], self._sounds[places].tolist(), scorer=OSA.distance)[0]
        order = np.argsort(
            2.0 * spelled + 1.5 * sounded + 0.45 * self._rarity[places], kind="stable"
        )
        close = spelled[order] <= 1.5 + len(heard) / 3 + (sounded[order] == 0)
        return list(places[order[close][:count]].tolist())
