"""`python -m builder.cleanup`: learns the error model and trains the rankers of corrections."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from builder.bundle import put_arrays, writing
from builder.cleanup.augmentation import Augmenter
from builder.cleanup.dictation import FOLDS, Pair, fold_of, read_pairs, words_of
from builder.cleanup.error_model import Learner, arrays_of
from builder.cleanup.pronunciations import CMUDICT, read_pronunciations
from builder.cleanup.training import train_ranker
from builder.command import run
from builder.corpus import sample_sentences
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.cleanup.candidates.readings import CandidateFinder, Readings, ranks
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.ranking.ranker import context_features, doubtful
from oracle_desktop.cleanup.wordlikeness import wordlikeness
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.language.runtime import LanguageModel
from oracle_desktop.predict.ngrams.scoring import NgramScorer
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.spelling.error_model import LETTERS, ErrorModel
from oracle_desktop.predict.spelling.lexicon import Lexicon
from oracle_desktop.storage.bundle import Bundle
from oracle_desktop.text.tokens import NUMBER, is_word

_SENTENCES = 700
_COMMON, _LIKELY_SLIP = 1e-6, 9
_RESCORED_ROWS = 20_000
_HOPELESS = 0.5
"""A row with a larger share of wrong words is more likely misaligned than instructive."""


class Example(NamedTuple):
    passage: Passage
    readings: Readings
    right: np.ndarray
    errors: ErrorModel


def label(passage: Passage, readings: Readings, errors: ErrorModel, meant: str) -> np.ndarray:
    """Mark, at each place, the reading that best mends the row, if any mends it."""
    goal = words_of(meant)
    places = [i for i, key in enumerate(passage.keys) if is_word(key) or key == NUMBER]
    words = [passage.keys[place] for place in places]
    before = Levenshtein.distance(words, goal)
    gains = []
    for spot, span, reading in zip(
        np.searchsorted(places, readings.place), readings.span, readings.meant.tolist(), strict=True
    ):
        new = errors.text_of(*reading).split()
        changed = words[:spot] + new + words[spot + span :]
        gains.append(before - Levenshtein.distance(changed, goal) if set(new) <= set(goal) else 0)
    scores = np.array(gains)
    return (scores > 0) & (ranks(readings.place, scores) == 0)


def seems_right(passage: Passage, errors: ErrorModel, store: NgramStore) -> bool:
    """Say whether a sentence is free of typos, which would teach the ranker to leave them in."""
    for place in (passage.non_word & ~passage.capital).nonzero()[0].tolist():
        meant, features = errors.search(passage.keys[place])
        common = store.frequency[errors.ids[meant[:, 0]]] > _COMMON
        if (common & (meant[:, 1] == 0) & (features[:, LETTERS] < _LIKELY_SLIP)).any():
            return False
    return True


def examples(
    learner: Learner,
    speech: list[Pair],
    spellings: list[Pair],
    prose: list[str],
    store: NgramStore,
    bundle: Bundle,
) -> Iterator[Example]:
    """Yield each row's readings, from an error model that has not seen the row's recording."""
    scorer, lexicon = NgramScorer(store), Lexicon(bundle)
    likeness = cache(partial(wordlikeness, Network.load(bundle, "gibberish")))
    ids = store.vocabulary.ids
    augmenter = Augmenter(
        spellings, learner.respeller, lambda word: store.frequency.item(ids.get(word, 0))
    )
    right = {(row.meant, row.fold) for row in speech} | {(text, fold_of(text)) for text in prose}
    rows = [*speech, *augmenter.rows(sorted(right))]
    for fold in range(FOLDS):
        others = ([row for row in part if row.fold != fold] for part in (speech, spellings))
        errors = ErrorModel(learner.learn(*others), store)
        finder = CandidateFinder(errors, scorer, store, likeness)
        for heard, meant, _ in tqdm([row for row in rows if row.fold == fold], f"Fold {fold + 1}"):
            if Levenshtein.normalized_distance(words_of(heard), words_of(meant)) < _HOPELESS:
                passage = Passage(heard, store, lexicon)
                if len((readings := finder.readings(passage)).place):
                    yield Example(
                        passage, readings, label(passage, readings, errors, meant), errors
                    )


def fit(
    parts: list[tuple[np.ndarray, np.ndarray, np.ndarray]], hidden: list[int], epochs: int
) -> Network:
    """Train on each row's features, labels and places."""
    features, right, _ = (np.concatenate(column) for column in zip(*parts, strict=True))
    groups = (
        np.concatenate([np.diff(places, prepend=-1) > 0 for _, _, places in parts]).cumsum() - 1
    )
    return train_ranker(features, right, groups, hidden, epochs)


def rescored(
    found: list[Example], ranker: Network, context: ContextScorer
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    chosen = np.random.default_rng(0).permutation(len(found))[:_RESCORED_ROWS]
    for passage, readings, right, errors in tqdm([found[i] for i in chosen], "Rescoring"):
        logits = ranker.logits(readings.features)
        if (mask := doubtful(readings, logits)).any():
            asked = readings.select(mask)
            yield (
                context_features(passage, asked, logits[mask], errors, context),
                right[mask],
                asked.place,
            )


def build(dictation: Path, corpus: Path, cmudict: Path, output: Path) -> None:
    CONTEXT_MODEL.require_installed()
    speech, spellings = read_pairs(dictation)
    with (
        closing(NgramStore(NGRAM_DATABASE)) as store,
        closing(Bundle(CLEANUP_DATABASE, "cleanup")) as bundle,
    ):
        lexicon = Lexicon(bundle)
        learner = Learner(store, lexicon, read_pronunciations(cmudict))
        tables = learner.learn(speech, spellings)
        errors, sample = ErrorModel(tables, store), sample_sentences(corpus, _SENTENCES)
        prose = [
            text for text in sample if seems_right(Passage(text, store, lexicon), errors, store)
        ]
        found = list(examples(learner, speech, spellings, prose, store, bundle))
        first = fit([(e.readings.features, e.right, e.readings.place) for e in found], [48, 24], 14)
        second = fit(
            list(rescored(found, first, ContextScorer(LanguageModel(CONTEXT_MODEL.folder)))),
            [24],
            30,
        )
    with writing(output, "cleanup", amend=True) as database:
        put_arrays(database, arrays_of(tables) | first.arrays("ranker") | second.arrays("rescorer"))
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.cleanup", description=__doc__)
    parser.add_argument("dictation", type=Path, help="a folder of .tsv files: id, heard, meant")
    parser.add_argument("corpus", type=Path, help="a folder of text, for sentences to spoil")
    parser.add_argument("--cmudict", type=Path, default=CMUDICT)
    parser.add_argument("--output", type=Path, default=CLEANUP_DATABASE)
    run(parser, build)
