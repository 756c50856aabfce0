"""Tells a misspelling of a known word from a name or jargon, so that only those are learned.

For a word that no list has, and each known word near it, the log-odds of a misspelling are

    by eye:  _BY_EYE . (1, letters, ln frequency, cost of the letter edits)
    by ear:  _BY_EAR . (1, phonemes, consonants, ln frequency, phoneme edits)

and the best one decides. Length counts in favour, as a long word is seldom near another by chance.
The weights were fitted to real misspellings, against the names of drugs and people.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
from rapidfuzz.distance import OSA

from oracle_desktop.cleanup.candidates.terms.skeletons import Skeletons
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.error_model import LETTERS
from oracle_desktop.predict.spelling.lexicon import ABSENT
from oracle_desktop.text.wordlists import word_list

Spelling = tuple[str, int]
"""The commonest form of a word, and by how many uses inside sentences it leads."""

_BY_EYE = (7.2, 0.84, 0.73, -0.57)
_BY_EAR = (2.6, 0.45, 0.8, 0.5, -1.7)
_BAR, _BAR_WITH_A_CAPITAL, _BAR_FOR_A_COMPOUND = 0.0, 1.5, 2.5
_RAREST, _FAMILIAR = 1e-7, 1e-6
"""Frequencies: given to a word that the n-grams lack, and of one that people know by ear."""
_EVERYDAY, _COMMON = 5e-5, 2e-3
"""Two words between these make a compound ("frontend"). With a commoner, it is a slip ("upto")."""
_DERIVED = re.compile(r"(\w{4,}?)(?:ing|ed|ers?|y|ly|able)")


class Misspellings:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        self._odds = lru_cache(maxsize=1 << 15)(self._find_odds)

    def among(self, spellings: Mapping[str, Spelling]) -> set[str]:
        """Return the keys that are near misses of known words."""
        store = self._models.store
        unknown = [key for key in spellings if not store.vocabulary.is_known(key)]
        if not unknown:
            return set()
        passage = Passage(" ".join(unknown), store, self._models.lexicon)
        non_words = {passage.keys[place] for place in passage.non_word.nonzero()[0].tolist()}
        return {key for key in unknown if key in non_words and self._is_one(key, *spellings[key])}

    def _is_one(self, key: str, form: str, lead: int) -> bool:
        if form not in (key, key.capitalize()):  # An acronym, or a name such as "NovaCart".
            return False
        stem = key.removesuffix("'s")
        if form == key:
            return self._odds(stem) > (_BAR_FOR_A_COMPOUND if self._is_compound(key) else _BAR)
        if lead > 0 and not any(_looks_like(stem, day) for day in word_list("learning-calendar")):
            return False  # A capital inside a sentence marks a name.
        return self._odds(stem) > _BAR_WITH_A_CAPITAL

    def _is_compound(self, key: str) -> bool:
        frequency = self._models.store.key_frequency
        halves = ((key[:cut], key[cut:]) for cut in range(3, len(key) - 2))
        return any(all(_EVERYDAY < frequency(half) < _COMMON for half in pair) for pair in halves)

    def _find_odds(self, key: str) -> float:
        """Return the log-odds that `key` is a misspelling of any word."""
        found = [*self._by_eye(key), *self._by_ear(key)]
        derived = _DERIVED.fullmatch(key)
        if derived and self._models.lexicon.look_up([derived[1]])[0][0] < ABSENT:
            # "sharding" is made from "shard", and is no miss of "sharing". "comming" is a miss.
            stem = re.sub(r"e$|y$|(?<=(.))\1$", "", derived[1])
            found = [one for one in found if one[1].startswith(stem)]
        return max((odds for odds, _ in found), default=-np.inf)

    def _by_eye(self, key: str) -> Iterator[tuple[float, str]]:
        errors = self._models.errors
        readings, features = errors.search(key)
        for numbers, cost in zip(readings.tolist(), features[:, LETTERS].tolist(), strict=True):
            frequencies = self._frequencies[list(filter(None, numbers))]
            if len(frequencies) == 1 or frequencies.max() >= _COMMON:
                evidence = (1, len(key), np.log(frequencies.prod()), cost)
                yield float(np.dot(_BY_EYE, evidence)), errors.text_of(*numbers)

    def _by_ear(self, key: str) -> Iterator[tuple[float, str]]:
        tables = self._models.errors.tables
        sound = tables.g2p.say(key)
        skeleton = self._skeletons.of(sound)
        for number in self._by_skeleton.get(skeleton, ()):
            edits = OSA.distance(sound, tables.sounds[number])
            evidence = (1, len(sound), len(skeleton), np.log(self._frequencies[number]), edits)
            yield float(np.dot(_BY_EAR, evidence)), tables.words[number]

    @cached_property
    def _frequencies(self) -> np.ndarray:
        """By the error model's number."""
        ids = self._models.errors.ids
        return np.maximum(self._models.store.frequency[ids] * (ids >= FIRST_WORD), _RAREST)

    @cached_property
    def _skeletons(self) -> Skeletons:
        return Skeletons(self._models.errors)

    @cached_property
    def _by_skeleton(self) -> dict[str, list[int]]:
        sounds, numbers = self._models.errors.tables.sounds, defaultdict(list)
        for number in np.flatnonzero(self._frequencies > _FAMILIAR).tolist():
            numbers[self._skeletons.of(sounds[number])].append(number)
        return numbers


def _looks_like(key: str, word: str) -> bool:
    return key[0] == word[0] and OSA.distance(key, word) <= len(word) // 3
