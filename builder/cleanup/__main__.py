"""`python -m builder.cleanup`: learns the error model and trains the rankers of corrections."""

import argparse
import random
from contextlib import closing
from copy import copy
from pathlib import Path

from tqdm import tqdm

from builder.bundle import amending, built_so_far, put_arrays, put_meta, put_network
from builder.cleanup.augmentation import Augmenter
from builder.cleanup.dictation import FOLDS, Pair, fold_of, read_pairs
from builder.cleanup.error_model import ErrorModelTrainer, arrays_of
from builder.cleanup.examples import context_examples, examples, seems_right, stacked
from builder.cleanup.pronunciations import CMUDICT, Respeller, read_pronunciations
from builder.cleanup.training import train_ranker
from builder.command import run
from builder.corpus import sample_sentences
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.ranking.features import Features
from oracle_desktop.cleanup.ranking.ranker import CONTEXT_FEATURES
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.language.runtime import LanguageModel
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.spelling.error_model import ErrorModel

_SENTENCES = 700
"""From each source of the corpus."""
_RESCORED_ROWS = 4000
"""From each fold."""

Fold = tuple[CleanupModels, list[Pair]]
"""Rows, and models whose error model has not seen their recordings."""


def training_rows(
    speech: list[Pair],
    spellings: list[Pair],
    prose: list[str],
    respeller: Respeller,
    models: CleanupModels,
) -> list[Pair]:
    """Return the recorded rows and spoiled copies of right sentences, shuffled."""
    right = {(row.meant, row.fold) for row in speech}
    right |= {(text, fold_of(text)) for text in prose if seems_right(text, models)}
    augmenter = Augmenter(spellings, respeller, models.store.key_frequency)
    rows = [*speech, *augmenter.rows(sorted(right))]
    random.Random(0).shuffle(rows)
    return rows


def train_rankers(folds: list[Fold], context: ContextScorer) -> tuple[Network, Network]:
    found = (one for models, rows in folds for one in examples(tqdm(rows, "Describing"), models))
    first = train_ranker(*stacked(found), [96, 48], epochs=10)
    found = (
        one
        for models, rows in folds
        for one in context_examples(tqdm(rows[:_RESCORED_ROWS], "Reading"), models, first, context)
    )
    return first, train_ranker(*stacked(found), [24], epochs=30)


def write(output: Path, models: CleanupModels, first: Network, second: Network) -> None:
    with amending(output) as database:
        put_arrays(database, arrays_of(models.errors.tables))
        put_network(database, "ranker", first, Features._fields)
        put_network(database, "rescorer", second, CONTEXT_FEATURES)
        put_meta(database, {"ngrams": models.ngram_fingerprint()})


def build(dictation: Path, corpus: Path, cmudict: Path, ngrams: Path, output: Path) -> None:
    context = ContextScorer(LanguageModel(CONTEXT_MODEL.checked_folder()))
    speech, spellings = read_pairs(dictation)
    with closing(NgramStore(ngrams)) as store:
        stored = CleanupModels(built_so_far(output), store)
        trainer = ErrorModelTrainer(store, stored.lexicon, read_pronunciations(cmudict))

        def trained_without(fold: int | None) -> CleanupModels:
            seen = ([row for row in part if row.fold != fold] for part in (speech, spellings))
            models = copy(stored)
            models.errors = ErrorModel(trainer.learn(*seen), store)
            return models

        whole, prose = trained_without(None), list(sample_sentences(corpus, _SENTENCES))
        rows = training_rows(speech, spellings, prose, trainer.respeller, whole)
        folds = [
            (trained_without(fold), [row for row in rows if row.fold == fold])
            for fold in range(FOLDS)
        ]
        write(output, whole, *train_rankers(folds, context))
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.cleanup", description=__doc__)
    parser.add_argument("dictation", type=Path, help="a folder of .tsv files: id, heard, meant")
    parser.add_argument("corpus", type=Path, help="a folder of text, for sentences to spoil")
    parser.add_argument("--cmudict", type=Path, default=CMUDICT)
    parser.add_argument("--ngrams", type=Path, default=NGRAM_DATABASE, help="the table to fit")
    parser.add_argument("--output", type=Path, default=CLEANUP_DATABASE)
    run(parser, build)
