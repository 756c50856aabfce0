"""`python -m benchmarks.cleanup.terms_fit DATA`: fits and prints the weights of terms/evidence.py.

A match is right if taking it removes a word error. Right text is read with long and short lists,
and counts heavily, since a wrong change does more harm than a missed one.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.cleanup.errors import errors_in, words_of
from benchmarks.cleanup.terms import lines_of, many_terms, rows_of
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.cleanup.candidates.terms.matcher import TermMatcher, TermModels
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.ngrams.store import NgramStore

Rows = list[tuple[str, str]]
_ROWS_TO_A_LIST = 300
_ODD = 3e-7
"""A word of a reference is taken for one of its writer's terms if it is rarer than this."""
_SPOKEN = 3
"""The extra weight of a right match, since most of the right text here uses no term at all."""
_PENALTY = 0.2


def tasks(data: Path, store: NgramStore) -> Iterator[tuple[Rows, list[str], float]]:
    """Yield rows of heard and meant, the terms to load, and the weight of each match."""
    terms = lines_of(data / "terms/tune/terms.txt")
    many = many_terms(data, terms)
    for path in sorted(data.glob("terms/tune/*.tsv")):
        yield rows_of(path), terms, 4
        yield rows_of(path), many, 1
    books = rows_of(data / "dictation/train/books-rnnt.tsv")
    for first in range(0, len(books), _ROWS_TO_A_LIST):
        rows = books[first : first + _ROWS_TO_A_LIST]
        words = {word for _, meant in rows for word in words_of(meant) if len(word) > 3}
        yield (
            rows,
            sorted(w.title() for w in words if w.isalpha() and store.key_frequency(w) < _ODD),
            1,
        )
    right = [(line, line) for line in lines_of(*sorted(data.glob("typing/tune/*.txt")))]
    yield right, many, 8
    yield right, many[::13], 0.5
    yield right, terms, 0.5


def examples(data: Path) -> Iterator[tuple[dict[str, float], bool, float]]:
    models = CleanupModels(CLEANUP_DATABASE, NgramStore(NGRAM_DATABASE))
    shared = TermModels(models)
    for rows, terms, weight in tasks(data, models.store):
        words = {term.lower(): term for term in terms}
        matcher = TermMatcher(shared, words, words)
        for heard, meant in rows:
            for match in matcher.matches(Passage(heard, models.store, models.lexicon, words)):
                if not match.term.is_drug:
                    changed = heard[: match.start] + match.term.form + heard[match.end :]
                    right = errors_in(changed, meant) < errors_in(heard, meant)
                    right &= match.term.form.lower() in meant.lower()
                    yield match.evidence, right, weight * (_SPOKEN if right else 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that has terms/, typing/, dictation/")
    evidence, right, weights = zip(*examples(parser.parse_args().data), strict=True)
    inputs = np.array([list(one.values()) for one in evidence], float)  # (match, feature)
    signs = np.where(right, 1, -1)

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the weighted log loss with an L2 penalty, and its gradient."""
        margins = signs * (inputs @ fitted)
        gradient = -(weights * signs * expit(-margins)) @ inputs + 2 * _PENALTY * fitted
        return weights @ np.logaddexp(0, -margins) + _PENALTY * fitted @ fitted, gradient

    fitted = minimize(loss, np.zeros(inputs.shape[1]), jac=True).x
    for name, weight in zip(evidence[0], fitted, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
