"""Makes the rankers' training examples: each row's readings, their features, and the right ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from builder.cleanup.dictation import Pair, words_of
from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.candidates.readings import Readings, find_readings, ranks
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.ranking.features import describe
from oracle_desktop.cleanup.ranking.ranker import context_inputs
from oracle_desktop.predict.spelling.error_model import LETTERS
from oracle_desktop.text.prose import not_prose
from oracle_desktop.text.tokens import NUMBER, is_word

_COMMON, _LIKELY_SLIP = 1e-6, 9
_MISSPELLING_GAP = 1.5
"""A misspelling's Zipf value is at least this far below its word's. Jargon's is often nearer."""
_HOPELESS = 0.5
"""A row with a larger share of wrong words is more likely misaligned than instructive."""


class Example(NamedTuple):
    """One row. The arrays have an entry for each reading."""

    features: np.ndarray
    right: np.ndarray
    place: np.ndarray


def examples(rows: Iterable[Pair], models: CleanupModels) -> Iterator[Example]:
    for passage, readings, right in _labelled(rows, models):
        yield Example(describe(passage, readings, models), right, readings.place)


def context_examples(
    rows: Iterable[Pair], models: CleanupModels, ranker: Network, context: ContextScorer
) -> Iterator[Example]:
    """Yield the examples for the second network, given the first."""
    for passage, readings, right in _labelled(rows, models, all_homophones=True):
        features = describe(passage, readings, models)
        logits = ranker.logits(features)
        asked, inputs = context_inputs(passage, readings, features, logits, models, context)
        yield Example(inputs, right[asked], readings.place[asked])


def stacked(found: Iterable[Example]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the features, labels and groups of all the rows, as `train_ranker` takes them."""
    features, right, places = zip(*found, strict=True)
    opens_a_group = np.concatenate([np.diff(place, prepend=-1) > 0 for place in places])
    return np.concatenate(features), np.concatenate(right), opens_a_group.cumsum() - 1


def seems_right(sentence: str, models: CleanupModels) -> bool:
    """Say whether a sentence is free of typos, which would teach the ranker to leave them in."""
    passage, errors = Passage(sentence, models.store, models.lexicon), models.errors
    for place in (passage.non_word & ~passage.capital).nonzero()[0].tolist():
        meant, features = errors.search(passage.keys[place])
        frequency = models.store.frequency[errors.ids[meant[:, 0]]] * (
            errors.log_share[meant[:, 0]] == 0
        )
        commoner = frequency > max(_COMMON, 10 ** (passage.zipf[place] + _MISSPELLING_GAP - 9))
        if (commoner & (meant[:, 1] == 0) & (features[:, LETTERS] < _LIKELY_SLIP)).any():
            return False
    return True


def _labelled(
    rows: Iterable[Pair], models: CleanupModels, *, all_homophones: bool = False
) -> Iterator[tuple[Passage, Readings, np.ndarray]]:
    for heard, meant, _ in rows:
        goal = words_of(meant)
        if Levenshtein.normalized_distance(words_of(heard), goal) < _HOPELESS:
            passage = Personal().passage(heard, not_prose(heard), models)
            if passage.open.any() and (
                readings := find_readings(passage, models, all_homophones=all_homophones)
            ):
                yield passage, readings, _label(passage, readings, models, goal)


def _label(
    passage: Passage, readings: Readings, models: CleanupModels, goal: list[str]
) -> np.ndarray:
    """Mark, at each place, the reading that best mends the row, if any mends it."""
    places = [i for i, key in enumerate(passage.keys) if is_word(key) or key == NUMBER]
    words, wanted = [passage.keys[place] for place in places], set(goal)
    before = Levenshtein.distance(words, goal)
    gains = np.zeros(len(readings))
    for row, spot in enumerate(np.searchsorted(places, readings.place).tolist()):
        new = models.errors.text_of(*readings.meant[row].tolist()).split()
        if wanted.issuperset(new):
            changed = words[:spot] + new + words[spot + readings.span[row] :]
            gains[row] = before - Levenshtein.distance(changed, goal)
    return (gains > 0) & (ranks(readings.place, gains) == 0)
