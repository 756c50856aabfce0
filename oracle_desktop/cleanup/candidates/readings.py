"""Lists what each word of a passage may have been, with the evidence for and against."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from oracle_desktop.cleanup.network import shares
from oracle_desktop.cleanup.passage import MARGIN, Passage
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.error_model import (
    LETTERS,
    NUMBER_BITS,
    PHONEMES,
    RATE,
    SAME,
    SEEN,
    ErrorModel,
)
from oracle_desktop.predict.spelling.lexicon import MEDICAL, NAME, REGIONAL

_PER_WORD, _PER_NON_WORD = 3, 6
_WORTH_SCORING = -5.0
"""The log-odds, on word pairs alone, below which a reading of a real word is dropped."""
_EVERYDAY = 1e-4
_FAIR_GUESS = 19


@dataclass
class Readings:
    """Parallel arrays, sorted by place."""

    place: np.ndarray
    span: np.ndarray
    """How many tokens, one or two, the reading replaces."""
    meant: np.ndarray
    features: np.ndarray

    def select(self, chosen: np.ndarray) -> "Readings":
        return Readings(*(column[chosen] for column in vars(self).values()))


def ranks(place: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return each reading's rank, from 0, among those of its place."""
    order = np.lexsort((-scores, place))
    rank = np.empty(len(order), np.intp)
    rank[order] = np.arange(len(order)) - place[order].searchsorted(place[order])
    return rank


class CandidateFinder:
    def __init__(
        self,
        errors: ErrorModel,
        scorer: NgramScorer,
        store: NgramStore,
        likeness: Callable[[str], float],
    ) -> None:
        self.errors = errors
        self._scorer = scorer
        self._store = store
        self._likeness = likeness

    def readings(self, passage: Passage) -> Readings:
        numbers = np.array([self.errors.numbers.get(key, 0) for key in passage.keys], np.int64)
        readings = self._shortlist(passage, self._gather(passage, numbers))
        readings.features = self._describe(passage, readings, numbers)
        return readings

    def _gather(self, passage: Passage, numbers: np.ndarray) -> Readings:
        """Collect stored readings of words and pairs, and search for those of non-words."""
        tables, count = self.errors.tables, len(numbers)
        keys = np.zeros(2 * count, np.int64)
        keys[:count] = numbers * passage.open << NUMBER_BITS
        paired = passage.joinable[:-1] & (numbers[1:] > 0)
        keys[count:-1] = (keys[: count - 1] | numbers[1:]) * paired
        places, rows = self.errors.listed(keys)
        parts = [(places % count, places // count + 1, tables.meant[rows], tables.features[rows])]
        odd, broken = passage.suspect, passage.non_word
        everyday = passage.frequency > _EVERYDAY
        parted = passage.joinable[:-1] & (broken[:-1] | broken[1:])
        for span, wanted in ((1, odd), (2, parted)):
            for place in wanted.nonzero()[0].tolist():
                heard = " ".join(passage.keys[place : place + span])
                # Beside an everyday word, a non-word is seldom half of anything but an exact word.
                exact = span == 2 and (everyday[place] or everyday[place + 1]) and len(heard) > 7
                if not exact or heard.replace(" ", "") in self.errors.numbers:
                    meant, features = self.errors.search(heard)
                    parts.append(
                        (np.full(len(meant), place), np.full(len(meant), span), meant, features)
                    )
        found = Readings(*(np.concatenate(column) for column in zip(*parts, strict=True)))
        if len(parts) == 1:
            return found
        # The search may find a stored reading again. The stored one, which comes first, knows more.
        names = ((found.place * 2 + found.span) << NUMBER_BITS | found.meant[:, 0]) << NUMBER_BITS
        return found.select(np.unique(names | found.meant[:, 1], return_index=True)[1])

    def _shortlist(self, passage: Passage, found: Readings) -> Readings:
        """Keep the few readings of each place that fit the words on either side."""
        place, last = found.place, found.place + found.span - 1
        new, features = self.errors.ids.take(found.meant), found.features.astype(np.float32)
        two, odd = new[:, 1] > 0, passage.suspect[place] | passage.suspect[last]
        self._guess(passage, found, new, features)
        before, after = passage.padded[place + MARGIN - 1], passage.padded[last + MARGIN + 1]
        first, second = passage.ids[place], passage.ids[last]
        final = np.where(two, new[:, 1], new[:, 0])
        chains = np.array([[before, new[:, 0], final, after], [before, first, second, after]])
        links = np.ones((2, 3, len(place)), bool)
        links[:, 1] = two, found.span == 2
        logs = np.zeros(links.shape)
        logs[links] = np.log(self._scorer.pairs(chains[:, :3][links], chains[:, 1:][links]))
        gain = (logs[0] - logs[1]).sum(axis=0)
        cost = 0.7 * features[:, :2].min(axis=1) + 0.2 * features[:, :2].max(axis=1)
        known = np.minimum(gain, 5) + features[:, RATE] + features[:, SEEN].clip(max=1)
        odds = np.maximum(gain - cost - 3, known) + odd * (16 + 3 * features[:, SAME])
        room = np.where(odd, _PER_NON_WORD, _PER_WORD)
        kept = np.flatnonzero((ranks(found.place, odds) < room) & (odds > _WORTH_SCORING))
        return found.select(kept[found.place[kept].argsort(kind="stable")])

    def _guess(
        self, passage: Passage, found: Readings, new: np.ndarray, features: np.ndarray
    ) -> None:
        """Let each non-word stand, in its neighbours' contexts, for its likeliest reading."""
        cost = (
            0.6 * features[:, LETTERS]
            + 0.4 * features[:, PHONEMES]
            - np.log(self._store.unigram[new[:, 0]])
        )
        fair = (
            passage.non_word[found.place]
            & (found.span == 1)
            & (new[:, 1] == 0)
            & (cost < _FAIR_GUESS)
        )
        best_last = fair.nonzero()[0][np.argsort(-cost[fair])]
        passage.padded[found.place[best_last] + MARGIN] = new[best_last, 0]

    def _describe(self, passage: Passage, found: Readings, numbers: np.ndarray) -> np.ndarray:
        """Return the ranker's inputs."""
        place, span, features = found.place, found.span, found.features
        store, count, last = self._store, len(place), place + span - 1
        new = self.errors.ids.take(found.meant)
        old = np.column_stack((passage.ids[place], passage.ids[last] * (span == 2)))
        both = np.concatenate((new, old))
        rows = passage.windows(np.tile(place, 2), np.tile(span, 2), both)
        logs, two = self._scorer.sequences(rows), both[:, 1] > 0
        alone = np.log(self._scorer.unigram.take(rows[:, 3:]))
        lift = logs - alone
        itself = logs[:, 0] + logs[:, 1] * two
        following = lift[:, 2] + np.where(two, lift[:, 3], lift[:, 1])
        prior = alone[:, 0] + alone[:, 1] * two
        gain = (itself + following)[:count] - (itself + following)[count:]

        odd = passage.suspect[place] | passage.suspect[last]
        likeness = np.ones(len(numbers), np.float32)
        for spot in passage.suspect.nonzero()[0].tolist():
            likeness[spot] = self._likeness(passage.keys[spot])
        flags, lengths = passage.flags[place], np.subtract(passage.ends, passage.starts)
        rivalry = shares(
            0.7 * gain - 0.6 * features[:, LETTERS] - 0.4 * features[:, PHONEMES] + 14 * odd, place
        )
        after = passage.padded[last + MARGIN + 1]
        columns = [
            *features.T,
            (features[:, LETTERS] + features[:, PHONEMES]) / lengths[place],
            gain.clip(-25, 25),
            np.log(rivalry + 1e-6),
            *(
                part
                for value in (itself, following, prior)
                for part in (value[:count], value[count:])
            ),
            span == 2,
            two[:count],
            odd,
            passage.non_word[place],
            passage.non_word[last],
            old[:, 0] == UNKNOWN_ID,
            passage.rarity[place] / 20,
            passage.rarity[last] / 20,
            *(flags & flag > 0 for flag in (NAME, MEDICAL, REGIONAL)),
            np.log(lengths[place]),
            np.log(lengths[last]),
            np.minimum(likeness[place], likeness[last]),
            self.errors.tables.error_rates[numbers[place]],
            passage.capital[place] & (rows[:count, 2] >= FIRST_WORD),
            store.capitals[new[:, 0]],
            rows[:count, 2] == UNKNOWN_ID,
            after == UNKNOWN_ID,
            after == 0,
            after < FIRST_WORD,
            np.sqrt(passage.nearby(passage.suspect & ~passage.capital)[place] / 20),
            np.sqrt(passage.nearby(passage.capital)[place] / 20),
            np.log(passage.nearby(passage.open)[place] + 1),
        ]
        return np.array(columns, np.float32).T
