"""Finds the words that a poor speller may mean: "fizix" for "physics", "thing" for "think".

The letters are sounded out and compared with the words of cleanup's error model. Each word found
gets the chance that someone who meant it would write those letters, which ranking multiplies by
the word's forecast. That chance is the sum of two ways to go wrong:

    by ear:  exp(_BY_EAR - the cost of its phoneme edits, in cleanup's error model)
    by eye:  exp(_BY_EYE - sum of _PENALTIES * the differences that they name)

A word whose sound only begins like the letters is found too, so that help comes before the end.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import OSA, Indel, LCSseq
from rapidfuzz.process import cdist

from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.text.wordlists import word_list

if TYPE_CHECKING:
    from oracle_desktop.predict.spelling.error_model import ErrorModel

_CANDIDATES, _SAME_OUTLINE = 40, 6
"""How many words are taken for being near, and for differing only in their vowels."""
_BY_EAR, _BY_EYE = -2.0, 1.0
_PENALTIES = {
    "phoneme edits": 1.4,
    "any phoneme edit": 0.7,
    "typed letters that the word lacks": 2.3,
    "consonants added or left out": 0.9,
    "another first letter": 1.6,
    "log frequency, per 10,000 words": 0.25,  # Common words are misspelled less often.
}
_LIKELIEST = 0.5
_COSTED = 4
"""The way by ear is slow to cost, so only this many of the nearest sounds are."""
_BEGINS_ALIKE = 3e-4
_SHORTEST_BEGINNING, _LONGEST_OUTLINE = 5, 16
"""In phonemes."""
_NO_VOWELS = str.maketrans("", "", "aeiouy'")


class SoundAlikes:
    def __init__(self, errors: "ErrorModel", store: NgramStore) -> None:
        self._errors = errors
        self._tables = tables = errors.tables
        vocabulary = store.vocabulary
        ids = np.array([vocabulary.ids.get(word, 0) for word in tables.words[: len(tables.sounds)]])
        self._ids = np.where((ids >= FIRST_WORD) & (ids < vocabulary.size), ids, UNKNOWN_ID)
        """By the error model's number, a word's id in `store`."""
        self._log_frequency = np.log(store.frequency[self._ids] * 1e4 + 1e-5)
        vowels = {self._sound_of(word)[1] for word in word_list("predict-vowels")}
        self._blur_vowels = str.maketrans(dict.fromkeys(vowels, "*"))
        blurred = " ".join(tables.sounds).translate(self._blur_vowels).split(" ")
        outlines = np.array(blurred, f"S{_LONGEST_OUTLINE}")
        known = np.flatnonzero(self._ids != UNKNOWN_ID)
        self._by_outline = known[np.lexsort((-self._log_frequency[known], outlines[known]))]
        """Word numbers, sorted by their sound with every vowel alike, and then by frequency."""
        self._outlines = outlines[self._by_outline]
        self.find = lru_cache(maxsize=4096)(self._find)

    def _sound_of(self, letters: str) -> str:
        tables, number = self._tables, self._errors.numbers.get(letters, 0)
        return tables.sounds[number] if 0 < number < len(tables.sounds) else tables.g2p.say(letters)

    def _find(self, typed: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the ids of words that `typed` may stand for, and each one's chance of that."""
        sound = self._sound_of(typed)
        outline = sound.translate(self._blur_vowels)[: _LONGEST_OUTLINE - 1].encode()
        first, longer, end = self._outlines.searchsorted([outline, outline + b"!", outline + b"~"])
        same = self._by_outline[first:longer][:_SAME_OUTLINE].tolist()
        whole = [
            number
            for number in dict.fromkeys(self._errors.similar.near(typed, sound, _CANDIDATES) + same)
            if self._tables.words[number] != typed and self._ids.item(number) != UNKNOWN_ID
        ]
        begun = self._by_outline[longer : end if len(outline) >= _SHORTEST_BEGINNING else longer]
        ids = np.concatenate((self._ids[whole], self._ids[begun]))
        chances = np.full(len(ids), _BEGINS_ALIKE, np.float32)
        if whole:
            chances[: len(whole)] = self._chances(typed, sound, whole)
        return ids, chances

    def _chances(self, typed: str, sound: str, numbers: list[int]) -> np.ndarray:
        words = [self._tables.words[number] for number in numbers]
        sounds = [self._tables.sounds[number] for number in numbers]
        consonants = " ".join([typed, *words]).translate(_NO_VOWELS).split(" ")
        phoneme_edits = cdist([sound], sounds, scorer=OSA.distance)[0]
        differences = np.array(  # (penalty, word), in the order of _PENALTIES
            [
                phoneme_edits,
                phoneme_edits > 0,
                len(typed) - cdist([typed], words, scorer=LCSseq.similarity)[0],
                cdist(consonants[:1], consonants[1:], scorer=Indel.distance)[0],
                [word[0] != typed[0] for word in words],
                self._log_frequency[numbers],
            ]
        )
        chances = np.exp(_BY_EYE - np.dot(list(_PENALTIES.values()), differences))
        for place in phoneme_edits.argsort(kind="stable")[:_COSTED].tolist():
            chances[place] += np.exp(_BY_EAR - self._tables.sound_edits.cost(sounds[place], sound))
        return np.minimum(chances, _LIKELIEST)
