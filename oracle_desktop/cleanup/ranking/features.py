"""The evidence for and against each reading, which the ranker weighs.

The names of the features are stored with the weights. To change what one means, rename it: a
database that was trained on the old meaning is then refused.
"""

from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.candidates.readings import Readings, best_of_place, channel_cost
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import shares
from oracle_desktop.cleanup.passage import MARGIN, NEARBY, Passage
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.error_model import (
    LETTER_EDITS,
    LETTERS,
    PHONEME_EDITS,
    PHONEMES,
    RATE,
    SAME,
    SEEN,
)
from oracle_desktop.predict.spelling.lexicon import MEDICAL, NAME, REGIONAL

_LARGEST_GAIN = 25
_RARITY_SCALE = 20
_LEAST_ZIPF = 2.2
"""Real misspellings have Zipf values up to here, and the builder's made-up ones have none."""
_INFLECTIONS = frozenset(("s", "es", "'s", "d", "ed", "ing", "ly", "r", "er", "n"))


class Features(NamedTuple):
    """Each is an array with one value for each reading. Logarithms are natural."""

    # The error model's `PAIR_FEATURES`.
    letter_cost: np.ndarray
    phoneme_cost: np.ndarray
    letter_edits: np.ndarray
    phoneme_edits: np.ndarray
    same_letters: np.ndarray
    log_sightings: np.ndarray
    log_rate: np.ndarray
    cost_per_letter: np.ndarray

    # The n-gram table.
    ngram_gain: np.ndarray
    """The reading's fit and lift, less those of what was heard."""
    log_channel_share: np.ndarray
    """Its share among the readings of its place, by a plain noisy-channel score."""
    meant_fit: np.ndarray
    """log P(words | the three before)"""
    heard_fit: np.ndarray
    meant_lift: np.ndarray
    """log P(the next two words | these and those before) - log P(the next two words)"""
    heard_lift: np.ndarray
    meant_prior: np.ndarray
    """log P(words), with no context."""
    heard_prior: np.ndarray

    # The words themselves. "Last" is the second word heard, or else the only one.
    two_heard: np.ndarray
    two_meant: np.ndarray
    suspect: np.ndarray
    non_word: np.ndarray
    last_non_word: np.ndarray
    out_of_vocabulary: np.ndarray
    rarity: np.ndarray
    last_rarity: np.ndarray
    name: np.ndarray
    medical: np.ndarray
    regional: np.ndarray
    log_length: np.ndarray
    last_log_length: np.ndarray
    wordlikeness: np.ndarray
    log_error_rate: np.ndarray
    """How often the word heard was wrong in training."""
    capital_in_mid_sentence: np.ndarray
    meant_capital_share: np.ndarray

    # The surroundings.
    unknown_before: np.ndarray
    unknown_after: np.ndarray
    end_after: np.ndarray
    mark_after: np.ndarray
    suspects_nearby: np.ndarray
    capitals_nearby: np.ndarray
    log_words_nearby: np.ndarray
    marks_nearby: np.ndarray

    # Use in English at large, as Zipf values: log10 of the uses in a billion words.
    heard_zipf: np.ndarray
    meant_zipf: np.ndarray
    meant_rarity: np.ndarray

    # The shape of the change.
    same_first_letter: np.ndarray
    same_last_letter: np.ndarray
    letters_added: np.ndarray
    anagram: np.ndarray
    adds_an_ending: np.ndarray
    drops_an_ending: np.ndarray

    # The other readings of the same place.
    cost_behind_best: np.ndarray
    gain_behind_best: np.ndarray
    best_channel_score: np.ndarray


UNNAMED_FEATURES = Features._fields[: Features._fields.index("marks_nearby")]
"""The inputs of a ranker that was stored without their names."""


def describe(passage: Passage, readings: Readings, models: CleanupModels) -> np.ndarray:
    """Return the `Features` as a matrix: (readings, features)."""
    place, last, pair = readings.place, readings.last, readings.pair_features
    errors, new = models.errors, models.errors.ids.take(readings.meant)
    fit, lift, prior = _ngram_scores(passage, readings, models)
    gain = fit[0] + lift[0] - fit[1] - lift[1]
    suspect = passage.suspect[place] | passage.suspect[last]
    cost = channel_cost(pair)
    channel_score = 0.7 * gain - cost + 14 * suspect

    likeness = np.ones(len(passage.keys), np.float32)
    for spot in passage.suspect.nonzero()[0].tolist():
        likeness[spot] = models.word_shape(passage.keys[spot])
    flags, lengths = passage.flags[place], passage.lengths
    before, after = passage.padded[place + MARGIN - 1], passage.padded[last + MARGIN + 1]
    numbers = np.array([errors.numbers.get(key, 0) for key in passage.keys], np.int64)
    heard = [
        " ".join(passage.keys[start : stop + 1])
        for start, stop in zip(place.tolist(), last.tolist(), strict=True)
    ]
    meant = [errors.text_of(*words) for words in readings.meant.tolist()]
    shape = np.array(list(map(_shape_of_change, heard, meant)), np.float32).T
    meant_rarity, _, meant_zipf = models.lexicon.entries([max(m.split(), key=len) for m in meant])

    features = Features(
        letter_cost=pair[:, LETTERS],
        phoneme_cost=pair[:, PHONEMES],
        letter_edits=pair[:, LETTER_EDITS],
        phoneme_edits=pair[:, PHONEME_EDITS],
        same_letters=pair[:, SAME],
        log_sightings=pair[:, SEEN],
        log_rate=pair[:, RATE],
        cost_per_letter=(pair[:, LETTERS] + pair[:, PHONEMES]) / lengths[place],
        ngram_gain=gain.clip(-_LARGEST_GAIN, _LARGEST_GAIN),
        log_channel_share=np.log(shares(channel_score, place) + 1e-6),
        meant_fit=fit[0],
        heard_fit=fit[1],
        meant_lift=lift[0],
        heard_lift=lift[1],
        meant_prior=prior[0],
        heard_prior=prior[1],
        two_heard=readings.span == 2,
        two_meant=new[:, 1] > 0,
        suspect=suspect,
        non_word=passage.non_word[place],
        last_non_word=passage.non_word[last],
        out_of_vocabulary=passage.ids[place] == UNKNOWN_ID,
        rarity=passage.rarity[place] / _RARITY_SCALE,
        last_rarity=passage.rarity[last] / _RARITY_SCALE,
        name=flags & NAME > 0,
        medical=flags & MEDICAL > 0,
        regional=flags & REGIONAL > 0,
        log_length=np.log(lengths[place]),
        last_log_length=np.log(lengths[last]),
        wordlikeness=np.minimum(likeness[place], likeness[last]),
        log_error_rate=errors.tables.error_rates[numbers[place]],
        capital_in_mid_sentence=passage.capital[place] & (before >= FIRST_WORD),
        meant_capital_share=models.store.capitals[new[:, 0]],
        unknown_before=before == UNKNOWN_ID,
        unknown_after=after == UNKNOWN_ID,
        end_after=after == 0,
        mark_after=after < FIRST_WORD,
        suspects_nearby=np.sqrt(passage.nearby(passage.suspect & ~passage.capital)[place] / NEARBY),
        capitals_nearby=np.sqrt(passage.nearby(passage.capital)[place] / NEARBY),
        log_words_nearby=np.log(passage.nearby(passage.open)[place] + 1),
        marks_nearby=np.sqrt(passage.nearby(passage.mark)[place] / NEARBY),
        heard_zipf=np.minimum(passage.zipf[place], passage.zipf[last]).clip(min=_LEAST_ZIPF),
        meant_zipf=meant_zipf,
        meant_rarity=meant_rarity / _RARITY_SCALE,
        same_first_letter=shape[0],
        same_last_letter=shape[1],
        letters_added=shape[2],
        anagram=shape[3],
        adds_an_ending=shape[4],
        drops_an_ending=shape[5],
        cost_behind_best=(best_of_place(place, -cost) + cost).clip(max=_LARGEST_GAIN),
        gain_behind_best=(best_of_place(place, gain) - gain).clip(max=_LARGEST_GAIN),
        best_channel_score=best_of_place(place, channel_score).clip(-_LARGEST_GAIN, _LARGEST_GAIN),
    )
    return np.array(features, np.float32).T


def _ngram_scores(
    passage: Passage, readings: Readings, models: CleanupModels
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the fit, lift and prior. Each is (2, readings): for what was meant, and heard."""
    place, span = readings.place, readings.span
    heard = np.column_stack((passage.ids[place], passage.ids[readings.last] * (span == 2)))
    words = np.concatenate((models.errors.ids.take(readings.meant), heard))
    two = words[:, 1] > 0
    # (2 * readings, 7): three tokens before, then the one or two words, and those that follow.
    rows = passage.windows(np.concatenate((place, place)), np.concatenate((span, span)), words)
    in_context = models.scorer.sequences(rows)
    alone = np.log(models.scorer.unigram.take(rows[:, 3:]))
    lifts = in_context - alone
    fit = (in_context[:, 0] + in_context[:, 1] * two).reshape(2, -1)
    lift = (lifts[:, 2] + np.where(two, lifts[:, 3], lifts[:, 1])).reshape(2, -1)
    prior = (alone[:, 0] + alone[:, 1] * two).reshape(2, -1)
    log_share = models.errors.log_share.take(readings.meant).sum(axis=1)
    fit[0] += log_share
    prior[0] += log_share
    return fit, lift, prior


def _shape_of_change(heard: str, meant: str) -> tuple[int, ...]:
    added = len(meant) - len(heard)
    return (
        heard[0] == meant[0],
        heard[-1] == meant[-1],
        added,
        not added and sorted(heard) == sorted(meant),
        meant.removeprefix(heard) in _INFLECTIONS,
        heard.removeprefix(meant) in _INFLECTIONS,
    )
