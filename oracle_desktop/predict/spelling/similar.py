"""Finds the words that look or sound most like a string.

Every word has a signature of three 64-bit sets. The Hamming distance between signatures, which
NumPy takes for all words of about the right length at once, picks a shortlist. Edit distances in
letters and in phonemes then order it.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

_SHORTLIST = 100
_FURTHEST = 60


def signature(word: str, sound: str) -> tuple[int, int, int]:
    """Return bit sets of the letters, letter pairs and phonemes. Like words differ in few bits."""
    letters = pairs = sounds = previous = 0
    for code in word.replace("'", "").encode():
        bit = 1 << code % 32
        letters |= bit << 32 if letters & bit else bit
        pairs |= 1 << (previous * 37 + code * 11) % 61
        previous = code
    for code in sound.encode():
        sounds |= 1 << code % 47
    return letters, pairs, sounds


class SimilarWords:
    def __init__(
        self,
        words: Sequence[str],
        sounds: Sequence[str],
        signatures: np.ndarray,
        rarity: np.ndarray,
    ) -> None:
        """`signatures` is (3, words). `rarity` is each word's negative log-frequency."""
        lengths = np.array(list(map(len, words)))
        self._places = order = lengths.argsort(kind="stable")
        self._lengths = lengths[order]
        self._first_of_length = self._lengths.searchsorted(range(100)).tolist()
        self._words = np.array(words, object)[order]
        self._sounds = np.array(sounds, object)[order]
        self._signatures = np.ascontiguousarray(signatures[:, order])
        self._rarity = rarity[order]
        self._handicap = (self._rarity * 0.6).astype(np.uint8)

    def near(self, heard: str, sound: str, count: int) -> list[int]:
        """Return the places of up to `count` likely words, the likeliest first."""
        length, reach = min(len(heard), 80), 1 + (len(heard) + 3) // 6
        low, high = self._first_of_length[max(length - reach, 1)], self._first_of_length[length + 3]
        if low == high:
            return []
        bits = np.array(signature(heard, sound), np.uint64)[:, None]
        letters, pairs, sounds = np.bitwise_count(self._signatures[:, low:high] ^ bits)
        # Differing bits, 5 more unless the sounds agree, and a handicap for a rare word.
        rough = letters + pairs + sounds + np.minimum(sounds, 1) * 5 + self._handicap[low:high]
        bound = int(rough.min()) + 4
        while np.count_nonzero(rough <= bound) < _SHORTLIST and bound < _FURTHEST:
            bound += 1
        found = (rough <= bound).nonzero()[0] + low
        spelled = cdist([heard], self._words.take(found).tolist(), scorer=OSA.distance)[0]
        sounded = cdist([sound], self._sounds.take(found).tolist(), scorer=OSA.distance)[0]
        # Letters are lost more often than they are added, so a longer word is favoured.
        distance = (
            2 * spelled
            + 1.4 * sounded
            + (sounded > 0)
            + 0.45 * self._rarity.take(found)
            - 0.8 * self._lengths.take(found)
        )
        order = distance.argsort(kind="stable")
        close = spelled <= 1.5 + length / 3 + 2 * (sounded <= len(sound) // 4)
        return list(self._places.take(found.take(order[close.take(order)][:count])).tolist())
