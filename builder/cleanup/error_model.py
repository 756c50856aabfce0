"""Learns how words get garbled: whole words, letters, sounds and phonemes."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from itertools import pairwise, product
from math import log

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from builder.bundle import as_array
from builder.cleanup.dictation import HABITS, Pair, confusions, words_of
from builder.cleanup.pronunciations import Respeller, align, learn_g2p
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.offensive import is_offensive
from oracle_desktop.predict.spelling.edits import LONGEST_EDIT, EditModel, names_of, ways_between
from oracle_desktop.predict.spelling.error_model import (
    LETTERS,
    NUMBER_BITS,
    PHONEMES,
    RATE,
    SEEN,
    ErrorTables,
    pair_features,
)
from oracle_desktop.predict.spelling.lexicon import REGIONAL, Lexicon
from oracle_desktop.predict.spelling.similar import signature
from oracle_desktop.text.tokens import fold

_TARGETS = 60_000
_COMMON = 20_000
"""A real word is only ever taken for one of this many commonest words."""
_NEIGHBOURS, _FURTHEST, _PRIOR = 6, 9.5, 0.6
_RESPELLED_FOR_SOUNDS = 5000
_SMALL_DICTIONARY, _IN_USE = 50, 1.5
"""A SCOWL size, and a Zipf value."""

Confusion = tuple[str, str]
"""What was heard, and what was meant."""


def learn_edits(pairs: Iterable[tuple[str, str]]) -> EditModel:
    """Estimate each edit's chance among the words that came out wrong: heard, then meant."""
    edits: Counter[str] = Counter()
    chances: Counter[str] = Counter()
    for heard, meant in pairs:
        for way in ways_between(meant, heard):
            for edit in way:
                edits.update(names_of(edit) if max(map(len, edit)) <= LONGEST_EDIT else ())
        marked = f"^{meant}$"
        chances.update(
            marked[start : start + size]
            for size in range(LONGEST_EDIT + 2)
            for start in range(len(marked) - size + 1)
        )
    return EditModel(
        {
            name: (uses - 0.7) / (chances[name.partition(":")[0]] + 10)
            for name, uses in sorted(edits.items())
            if uses > 2
        }
    )


def _count_confusions(
    rows: list[Pair], spellings: list[Pair]
) -> tuple[Counter[Confusion], Counter[str]]:
    """Count each confusion, and how often each word or pair was heard at all."""
    seen = Counter(confusion for row in rows for confusion in confusions(row))
    uses: Counter[str] = Counter()
    for row in rows:
        words = words_of(row.heard)
        uses.update([*words, *map(" ".join, pairwise(words))])
    for confusion in (confusion for row in spellings for confusion in confusions(row)):
        seen[confusion] += 1
        uses[confusion[0]] += 1
    return seen, uses


def _dictionary_words(lexicon: Lexicon, vocabulary: Container[str]) -> list[str]:
    """Return the words of a small dictionary that are in use, but that the n-gram table lacks."""
    listed = [word.decode() for word in lexicon.words[lexicon.rarity <= _SMALL_DICTIONARY]]
    _, flags, zipf = lexicon.entries(listed)
    return [
        word
        for word, flag, value in zip(listed, flags, zipf, strict=True)
        if value >= _IN_USE and not flag & REGIONAL and word not in vocabulary
        if len(word) > 4 and word.isascii() and word.isalpha() and not is_offensive(word)
    ]


class ErrorModelTrainer:
    """Holds what does not depend on the training rows, so that each fold can be learned quickly."""

    def __init__(self, store: NgramStore, lexicon: Lexicon, said: dict[str, list[str]]) -> None:
        self._said = said
        alignments = align(said)
        self._g2p, self.respeller = learn_g2p(alignments), Respeller(alignments)
        ranked = np.argsort(-store.frequency[FIRST_WORD:], kind="stable") + FIRST_WORD
        keys = [store.vocabulary.keys[number] for number in ranked]
        rarity, flags = lexicon.look_up(keys)
        self._known = [key for key in keys if key.isascii()]
        self._regional = {key for key, flag in zip(keys, flags, strict=True) if flag & REGIONAL}
        self._frequency = dict(zip(keys, store.frequency[ranked].tolist(), strict=True))
        self._targets = [
            key
            for rank, (key, size) in enumerate(zip(keys, rarity, strict=True))
            if (rank < _COMMON or size <= 70)
            and key.isascii()
            and (len(key) > 1 or key in "ai")
            and key not in HABITS
            and not is_offensive(key)
        ]
        self._targets = [
            key
            for rank, key in enumerate(self._targets)
            if rank < _TARGETS or (key.isalpha() and len(key) > 7)
        ]
        self._targets += _dictionary_words(lexicon, self._frequency)
        self._sounds = ["", *map(self._say, self._targets)]
        signatures = map(signature, ["", *self._targets], self._sounds)
        self._signatures = np.array(list(signatures), np.uint64).T.copy()
        self._near = self._near_words()

    def _say(self, words: str) -> str:
        return "".join(
            self._said[word][0] if word in self._said else self._g2p.say(word)
            for word in words.split()
        )

    def _near_words(self) -> dict[str, set[str]]:
        """Return, for each known word, the common ones within a letter or about a phoneme."""
        common = [word for word in self._targets[:_COMMON] if word in self._frequency]
        near = defaultdict(set)
        for spell, reach in (
            (lambda word: word, 99),
            (lambda word: self._said.get(word, [""])[0], 5),
        ):
            spelled = [spell(word) for word in common]
            for start in range(0, len(self._known), 2000):
                block = self._known[start : start + 2000]
                heard = [spell(word) for word in block]
                distances = cdist(
                    heard, spelled, scorer=Levenshtein.distance, dtype=np.uint8, score_cutoff=2
                )
                limits = np.array([1 + (len(word) >= reach) for word in heard], np.uint8)
                for row, column in np.argwhere(distances <= limits[:, None]).tolist():
                    if heard[row] and spelled[column] and block[row] != common[column]:
                        near[block[row]].add(common[column])
        return near

    def learn(self, rows: list[Pair], spellings: list[Pair]) -> ErrorTables:
        seen, uses = _count_confusions(rows, spellings)
        letters, sounds = self._edit_models(list(seen))

        def describe(heard: str, meant: str) -> list[float]:
            """Return the `PAIR_FEATURES`, by the two pronunciations that are nearest."""
            ways = (self._said.get(words) or [self._say(words)] for words in (heard, meant))
            closest = min(product(*ways), key=lambda pair: Levenshtein.distance(*pair))
            return pair_features(heard, meant, (closest[0], closest[1]), letters, sounds)

        stored = self._worth_storing(seen, describe)
        only_heard = {word for heard, _ in stored for word in heard.split()} - set(self._targets)
        words = ["", *self._targets, *sorted(only_heard)]
        numbers = {word: number for number, word in enumerate(words)}
        table = []
        for heard, meant in stored:
            features = describe(heard, meant)
            if times := seen[heard, meant]:
                features[SEEN], features[RATE] = log(1 + times), log(times / (uses[heard] + 3))
            first, second, *new = (
                numbers[word] for text in (heard, meant) for word in [*text.split(), ""][:2]
            )
            table.append((first << NUMBER_BITS | second, new, features))
        keys, meanings, feature_rows = zip(*sorted(table), strict=True)
        wrong: Counter[str] = Counter()
        for (heard, _), times in seen.items():
            wrong[heard] += times
        # Smoothed, so that a word that was never heard is taken to be wrong one time in twenty.
        rates = [log((wrong[word] + 0.2) / (uses[word] + 4)) for word in words]
        return ErrorTables(
            words=words,
            sounds=self._sounds,
            signatures=self._signatures,
            g2p=self._g2p,
            letter_edits=letters,
            sound_edits=sounds,
            heard=np.array(keys, np.int64),
            meant=np.array(meanings, np.int32),
            # Rounded to quarters, the features compress far better.
            features=(np.round(np.array(feature_rows) * 4) / 4).astype(np.float16),
            error_rates=np.array(rates, np.float16),
        )

    def _edit_models(self, seen: list[Confusion]) -> tuple[EditModel, EditModel]:
        """Learn the edits of letters and of phonemes, from real confusions and words respelled."""
        chance = random.Random(0)
        respelled = (
            (self.respeller.respell(word, chance), word) for word in self._targets[: 2 * _COMMON]
        )
        pairs = [*seen, *(pair for pair in respelled if pair[0] != pair[1])]
        spoken = pairs[: len(seen) + _RESPELLED_FOR_SOUNDS]
        return learn_edits(pairs), learn_edits((self._say(a), self._say(b)) for a, b in spoken)

    def _worth_storing(
        self, seen: Counter[Confusion], describe: Callable[[str, str], list[float]]
    ) -> set[Confusion]:
        """Choose the confusions to store: respacings, likely neighbours, and those that were seen.

        A neighbour is likely if its edit cost - _PRIOR * log(its frequency / the heard word's) is
        under _FURTHEST.
        """
        targets = set(self._targets)
        chosen = set(self._spacings(targets))
        for heard, near in self._near.items():
            scored = []
            for meant in near:
                features = describe(heard, meant)
                cost = min(features[LETTERS], features[PHONEMES])
                scored.append((cost - _PRIOR * log(self._frequency[meant]), meant))
            bound = _FURTHEST - _PRIOR * log(self._frequency[heard] + 1e-12)
            best = sorted(scored)[:_NEIGHBOURS]
            chosen.update((heard, meant) for score, meant in best if score < bound)
        chosen.update(
            (heard, meant)
            for (heard, meant), times in seen.items()
            if targets.issuperset(meant.split())
            and (times > 1 or (heard not in self._frequency and " " not in heard))
        )
        return {pair for pair in chosen if not self._is_variant(*pair)}

    def _spacings(self, targets: set[str]) -> Iterable[tuple[str, str]]:
        """Yield words split in two, common words run together, and apostrophes left out."""
        common = set(self._targets[:300])
        for word in self._targets[: 2 * _COMMON]:
            if (word != fold(word) and not word.endswith("'s")) or (word in common and "'" in word):
                yield fold(word), word
            for cut in range(1, len(word)):
                halves = word[:cut], word[cut:]
                if all(
                    half in targets and self._frequency.get(half, 0) > 2e-3 / 5 ** len(half)
                    for half in halves
                ):
                    yield " ".join(halves), word
                    if common.issuperset(halves):
                        yield word, " ".join(halves)

    def _is_variant(self, heard: str, meant: str) -> bool:
        """Say whether the pair only swaps one country's spelling, or one habit, for another."""
        if not HABITS.isdisjoint(heard.split()) or heard in self._regional:
            return True
        return meant in self._regional and heard in self._frequency


def arrays_of(tables: ErrorTables) -> dict[str, np.ndarray]:
    """Return the arrays that `ErrorTables.load` reads."""
    arrays = {
        "errors.words": as_array(tables.words),
        "errors.sounds": as_array(tables.sounds),
        "errors.signatures": tables.signatures,
        "speaker": as_array(map(":".join, tables.g2p.rules.items())),
        "errors.heard": tables.heard,
        "errors.meant": tables.meant,
        "errors.traits": tables.features,
        "errors.rates": tables.error_rates,
    }
    for name, edits in (("letters", tables.letter_edits), ("sounds", tables.sound_edits)):
        arrays[f"{name}.names"] = as_array(edits.chances)
        arrays[f"{name}.chances"] = np.array(list(edits.chances.values()), np.float32)
    return arrays
