"""Lists what each word of a passage may have been: its readings.

Real words and pairs get the confusions that the error model has stored, and non-words a search by
letters and sound. That gives about eight readings a word, so a rough noisy-channel score on word
pairs cuts them to the few that are worth ranking.
"""

from dataclasses import dataclass

import numpy as np

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import MARGIN, Passage
from oracle_desktop.predict.spelling.error_model import (
    LETTERS,
    NUMBER_BITS,
    PHONEME_EDITS,
    PHONEMES,
    RATE,
    SAME,
    SEEN,
)

_PER_WORD, _PER_SUSPECT = 3, 8
"""How many readings are kept."""
_WORTH_RANKING = -5.0
"""The rough log-odds below which a reading is dropped."""
_AGAINST_AN_ERROR, _FOR_A_SUSPECT, _FOR_RESPACING, _MOST_GAIN = 3, 16, 3, 5
"""Terms of the rough log-odds."""
_EVERYDAY = 1e-4
_FAIR_GUESS = 19
"""The most that a reading may cost, with its rarity, to stand in for a non-word."""


@dataclass
class Readings:
    """Parallel arrays with a row for each reading, sorted by place."""

    place: np.ndarray
    """The first token that it replaces."""
    span: np.ndarray
    """How many tokens, one or two, it replaces."""
    meant: np.ndarray
    """(readings, 2): the error model's numbers of its words. The second may be 0."""
    pair_features: np.ndarray
    """(readings, len(PAIR_FEATURES))"""

    def __len__(self) -> int:
        return len(self.place)

    @property
    def last(self) -> np.ndarray:
        return self.place + self.span - 1

    @property
    def sound_the_same(self) -> np.ndarray:
        one_for_one = (self.span == 1) & (self.meant[:, 1] == 0)
        return one_for_one & (self.pair_features[:, PHONEME_EDITS] == 0)

    def select(self, chosen: np.ndarray) -> "Readings":
        return Readings(*(column[chosen] for column in vars(self).values()))


def ranks(place: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return each reading's rank, from 0, among those of its place."""
    order = np.lexsort((-scores, place))
    rank = np.empty(len(order), np.intp)
    rank[order] = np.arange(len(order)) - place[order].searchsorted(place[order])
    return rank


def best_of_place(place: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return, for each reading, the highest score among those of its place."""
    best = np.full(place[-1] + 1, -np.inf, scores.dtype)
    np.maximum.at(best, place, scores)
    return best[place]


def find_readings(
    passage: Passage, models: CleanupModels, *, all_homophones: bool = False
) -> Readings:
    """With `all_homophones`, a word that sounds the same is kept even if it fits badly."""
    found = _gather(passage, models)
    _guess_non_words(passage, found, models)
    odds = _rough_log_odds(passage, found, models)
    room = np.where(_is_suspect(passage, found), _PER_SUSPECT, _PER_WORD)
    wanted = (ranks(found.place, odds) < room) & (odds > _WORTH_RANKING)
    if all_homophones:
        wanted |= found.sound_the_same & ~_is_suspect(passage, found)
    kept = np.flatnonzero(wanted)
    return found.select(kept[found.place[kept].argsort(kind="stable")])


def _is_suspect(passage: Passage, found: Readings) -> np.ndarray:
    return passage.suspect[found.place] | passage.suspect[found.last]


def _gather(passage: Passage, models: CleanupModels) -> Readings:
    """Collect the stored readings of words and pairs, and search for those of suspect words."""
    errors, count = models.errors, len(passage.keys)
    numbers = np.array([errors.numbers.get(key, 0) for key in passage.keys], np.int64)
    # The keys of single words come first, then those of each word with the next.
    keys = np.zeros(2 * count, np.int64)
    keys[:count] = numbers * passage.open << NUMBER_BITS
    paired = passage.joinable[:-1] & (numbers[1:] > 0)
    keys[count:-1] = (keys[: count - 1] | numbers[1:]) * paired
    found, rows = errors.listed(keys)
    tables = errors.tables
    parts = [(found % count, found // count + 1, tables.meant[rows], tables.features[rows])]

    everyday = passage.frequency > _EVERYDAY
    parted = passage.joinable[:-1] & (passage.non_word[:-1] | passage.non_word[1:])
    for span, wanted in ((1, passage.suspect), (2, parted)):
        for place in wanted.nonzero()[0].tolist():
            heard = " ".join(passage.keys[place : place + span])
            # Beside an everyday word, a non-word is seldom half of anything but an exact word.
            exact = span == 2 and (everyday[place] or everyday[place + 1]) and len(heard) > 7
            if not exact or heard.replace(" ", "") in errors.numbers:
                meant, features = errors.search(heard)
                parts.append(
                    (np.full(len(meant), place), np.full(len(meant), span), meant, features)
                )
    readings = Readings(*(np.concatenate(column) for column in zip(*parts, strict=True)))
    readings.pair_features = readings.pair_features.astype(np.float32, copy=False)
    if len(parts) == 1:
        return readings
    # The search may find a stored reading again. The stored one, which comes first, knows more.
    where = readings.place * 2 + readings.span
    identity = (where << NUMBER_BITS | readings.meant[:, 0]) << NUMBER_BITS | readings.meant[:, 1]
    return readings.select(np.unique(identity, return_index=True)[1])


def _guess_non_words(passage: Passage, found: Readings, models: CleanupModels) -> None:
    """Let each non-word stand, in its neighbours' contexts, for its likeliest reading."""
    first, second = found.meant.T
    ids = models.errors.ids.take(first)
    log_prior = np.log(models.scorer.unigram.take(ids)) + models.errors.log_share.take(first)
    cost = channel_cost(found.pair_features) - log_prior
    one_for_one = (found.span == 1) & (second == 0)
    fair = np.flatnonzero(passage.non_word[found.place] & one_for_one & (cost < _FAIR_GUESS))
    best_last = fair[np.argsort(-cost[fair])]
    passage.padded[found.place[best_last] + MARGIN] = ids[best_last]


def channel_cost(pair_features: np.ndarray) -> np.ndarray:
    """Return -log P(heard | meant), as a blend of the letter and the phoneme model."""
    return 0.6 * pair_features[:, LETTERS] + 0.4 * pair_features[:, PHONEMES]


def _rough_log_odds(passage: Passage, found: Readings, models: CleanupModels) -> np.ndarray:
    """Score each reading against what was heard, by the edits and by how often training saw it.

    by edits     = gain - cost - _AGAINST_AN_ERROR
    by sightings = min(gain, _MOST_GAIN) + log(rate at which it was right) + min(log sightings, 1)
    """
    features, gain = found.pair_features, _bigram_gain(passage, found, models)
    costs = features[:, [LETTERS, PHONEMES]]
    by_edits = gain - 0.7 * costs.min(axis=1) - 0.2 * costs.max(axis=1) - _AGAINST_AN_ERROR
    by_sightings = np.minimum(gain, _MOST_GAIN) + features[:, RATE] + features[:, SEEN].clip(max=1)
    bonus = _is_suspect(passage, found) * (_FOR_A_SUSPECT + _FOR_RESPACING * features[:, SAME])
    return np.maximum(by_edits, by_sightings) + bonus


def _bigram_gain(passage: Passage, found: Readings, models: CleanupModels) -> np.ndarray:
    """Return log P(before, meant, after) - log P(before, heard, after), by word pairs."""
    place, last, new = found.place, found.last, models.errors.ids.take(found.meant)
    two = new[:, 1] > 0
    before, after = passage.padded[place + MARGIN - 1], passage.padded[last + MARGIN + 1]
    # (meant or heard, 4 tokens, readings). With one word, the middle link is left out.
    chains = np.array(
        [
            [before, new[:, 0], np.where(two, new[:, 1], new[:, 0]), after],
            [before, passage.ids[place], passage.ids[last], after],
        ]
    )
    links = np.ones((2, 3, len(place)), bool)
    links[:, 1] = two, found.span == 2
    logs = np.zeros(links.shape)
    logs[links] = np.log(models.scorer.pairs(chains[:, :3][links], chains[:, 1:][links]))
    return (logs[0] - logs[1]).sum(axis=0) + models.errors.log_share.take(found.meant).sum(axis=1)
