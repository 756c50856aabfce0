"""What may have been meant by what was heard, before the sentence is considered.

This is the channel of a noisy-channel speller. Confusions of real words and pairs are stored.
Those of a non-word are searched for, and priced by the edits between the two spellings and between
the two pronunciations.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import OSA

from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.edits import EditModel
from oracle_desktop.predict.spelling.similar import SimilarWords
from oracle_desktop.predict.spelling.sounds import GraphemeToPhoneme
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.text.tokens import fold

PAIR_FEATURES = (
    "letter_cost",
    "phoneme_cost",
    "letter_edits",
    "phoneme_edits",
    "same_letters",
    "log_sightings",
    "log_rate",
)
"""What is known of a pair heard and meant: the cost and the number of its edits of each kind,
whether only spaces and apostrophes differ, and the logarithms of how often training showed it and
of the share of times that it was the right reading."""
LETTERS, PHONEMES, LETTER_EDITS, PHONEME_EDITS, SAME, SEEN, RATE = range(len(PAIR_FEATURES))
UNSEEN_RATE = -9.0
NUMBER_BITS = 20

_NEAR, _NEAR_A_PAIR, _NEAR_A_HALF = 14, 2, 2
"""How many similar words are tried: for a word, for two joined, and for part of one."""
_PLAIN = 5.7
"""With two for each letter, the most negative log-frequency that half of a run-on word has."""
_SHORTEST_HALF, _MOST_CUTS = 4, 3
_OUT_OF_VOCABULARY = 2e-8
"""The frequency that is assumed for a dictionary word that the n-gram table lacks."""


@dataclass
class ErrorTables:
    """The learned data. Words have numbers of their own here, so any n-gram table will serve."""

    words: list[str]
    """Number 0 is no word. Then come the words that can be meant, then those only heard."""
    sounds: list[str]
    """The sound of each word that can be meant."""
    signatures: np.ndarray
    g2p: GraphemeToPhoneme
    letter_edits: EditModel
    sound_edits: EditModel
    heard: np.ndarray
    """Sorted keys of one or two word numbers, each repeated for every reading that it has."""
    meant: np.ndarray
    """Two word numbers for each key, of which the second may be 0."""
    features: np.ndarray
    error_rates: np.ndarray
    """By number, the logarithm of the share of its uses in training that were wrong."""

    @classmethod
    def load(cls, bundle: Bundle) -> "ErrorTables":
        def edits(name: str) -> EditModel:
            chances = bundle.array(f"{name}.chances").tolist()
            return EditModel(dict(zip(bundle.lines(f"{name}.names"), chances, strict=True)))

        return cls(
            bundle.lines("errors.words"),
            bundle.lines("errors.sounds"),
            bundle.array("errors.signatures"),
            GraphemeToPhoneme(dict(rule.split(":") for rule in bundle.lines("speaker"))),
            edits("letters"),
            edits("sounds"),
            bundle.array("errors.heard"),
            bundle.array("errors.meant"),
            bundle.array("errors.traits"),
            bundle.array("errors.rates"),
        )


def pair_features(
    heard: str, meant: str, sounds: tuple[str, str], letters: EditModel, phonemes: EditModel
) -> list[float]:
    """Return the `PAIR_FEATURES` of a pair unseen in training, given how the two are said."""
    same = fold(heard).replace(" ", "") == fold(meant).replace(" ", "")
    heard_as, meant_as = ("", "") if same else sounds
    costs = letters.cost(meant, heard), phonemes.cost(meant_as, heard_as)
    return [
        *costs,
        OSA.distance(heard, meant),
        OSA.distance(heard_as, meant_as),
        same,
        0,
        UNSEEN_RATE,
    ]


class ErrorModel:
    def __init__(self, tables: ErrorTables, store: NgramStore) -> None:
        self.tables = tables
        self.numbers = {word: number for number, word in enumerate(tables.words)}
        vocabulary, targets = store.vocabulary, tables.words[: len(tables.sounds)]
        ids = np.array([vocabulary.ids.get(word, UNKNOWN_ID) for word in targets], np.int64)
        self.ids = np.where((ids >= FIRST_WORD) & (ids < vocabulary.size), ids, UNKNOWN_ID)
        """By number, the n-gram table's id of a word that can be meant."""
        self.ids[0] = 0
        unknown = self.ids == UNKNOWN_ID
        self.log_share = unknown * np.log(_OUT_OF_VOCABULARY / store.unigram[UNKNOWN_ID])
        """By number, the log of a word's share of its id: 0, but for those that share "unknown"."""
        rarity = -np.log(np.where(unknown, _OUT_OF_VOCABULARY, store.frequency[self.ids]) + 1e-9)
        self._rarity: list[float] = rarity.tolist()
        self.similar = SimilarWords(targets, tables.sounds, tables.signatures, rarity)
        self.search = lru_cache(maxsize=4096)(self._search)

    def text_of(self, first: int, second: int) -> str:
        return f"{self.tables.words[first]} {self.tables.words[second]}".rstrip()

    def listed(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return, for every stored reading of `keys`, the key's place and the reading's row."""
        first = self.tables.heard.searchsorted(keys)
        sizes = self.tables.heard.searchsorted(keys, "right") - first
        places = np.repeat(np.arange(len(keys)), sizes)
        return places, np.arange(len(places)) + (first - sizes.cumsum() + sizes).take(places)

    def _search(self, heard: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the word numbers and features of the best readings of a non-word, or two words."""
        tables, joined = self.tables, heard.replace(" ", "")
        sound = tables.g2p.say(joined)
        near = self.similar.near(joined, sound, _NEAR if joined == heard else _NEAR_A_PAIR)
        found = [(number, 0) for number in near] + self.splits(heard)
        if joined == heard and all(OSA.distance(heard, tables.words[one]) > 1 for one in near):
            found += self._splits_with_a_slip(heard)
        readings, features = [], []
        for first, second in dict.fromkeys(found):
            if first and (meant := self.text_of(first, second)) != heard:
                sounds = sound, tables.sounds[first] + tables.sounds[second]
                readings.append((first, second))
                features.append(
                    pair_features(heard, meant, sounds, tables.letter_edits, tables.sound_edits)
                )
        return (
            np.array(readings, np.int64).reshape(-1, 2),
            np.array(features, np.float32).reshape(-1, len(PAIR_FEATURES)),
        )

    def splits(self, heard: str) -> list[tuple[int, int]]:
        """Return the pairs of words that `heard` runs together, give or take a letter."""
        found = []
        for cut in range(1, len(heard)):
            if first := self._plain(heard[:cut]):
                tails = heard[cut:], heard[cut - 1 :], heard[cut + 1 :]
                found += [(first, second) for tail in tails if (second := self._plain(tail))]
        return found

    def _splits_with_a_slip(self, heard: str) -> list[tuple[int, int]]:
        """Return pairs of which one word is spelled right and the other nearly: "newteaches"."""
        cuts = []
        for cut in range(1, len(heard)):
            head, tail = heard[:cut], heard[cut:]
            for right, other, is_first in ((head, tail, True), (tail, head, False)):
                if len(other) >= _SHORTEST_HALF and (number := self._plain(right)):
                    cuts.append((self._rarity[number] - 2 * len(right), number, other, is_first))
        return [
            (number, guess) if is_first else (guess, number)
            for _, number, other, is_first in sorted(cuts)[:_MOST_CUTS]
            for guess in self.similar.near(other, self.tables.g2p.say(other), _NEAR_A_HALF)
            if guess
        ]

    def _plain(self, word: str) -> int:
        """Return the number of a word that is common enough, for its length, to be half of one."""
        number = self.numbers.get(word, 0)
        if number >= len(self._rarity) or (len(word) == 1 and word not in "ai"):
            return 0
        return number if self._rarity[number] < _PLAIN + 2 * len(word) else 0
