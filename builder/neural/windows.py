"""Reads the corpus on every core, and draws training windows from it."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np

from builder.corpus import read_file, read_weights, sources_in
from builder.neural.labels import training_rows
from oracle_desktop.errors import OracleError
from oracle_desktop.neural.punctuation import WINDOW, WordPieces

_PART = 2_000_000
"""Characters that one process labels at a time."""

_pieces_of = cache(WordPieces)


def _parts(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        text, start = read_file(path), 0
        while start < len(text):
            end = text.find("\n", start + _PART) + 1 or len(text)
            yield text[start:end]
            start = end


def _label(base: Path, text: str) -> np.ndarray:
    return training_rows(text, _pieces_of(base))


class Windows:
    """A source is drawn in proportion to its size times the square root of its weight."""

    def __init__(self, corpus: Path, weights_file: Path, base: Path) -> None:
        weights = read_weights(weights_file)
        with ProcessPoolExecutor() as pool:
            jobs = {
                name: pool.map(partial(_label, base), _parts(paths))
                for name, paths in sources_in(corpus).items()
            }
            parts = {name: list(job) for name, job in jobs.items()}
        sources = {
            name: np.concatenate(rows)
            for name, rows in parts.items()
            if sum(map(len, rows)) > WINDOW
        }
        if not sources:
            raise OracleError(f"{corpus} holds too little punctuated prose to train on.")
        self._rows = np.concatenate(list(sources.values()))
        self._sizes = np.array([len(rows) for rows in sources.values()])
        shares = self._sizes * np.sqrt([weights.get(name, 1.0) for name in sources])
        self._shares = shares / shares.sum()
        self._random = np.random.default_rng(0)

    def draw(self, count: int) -> np.ndarray:
        """Return (count, WINDOW, 3): piece, mark and case."""
        source = self._random.choice(len(self._sizes), count, p=self._shares)
        starts = self._sizes.cumsum() - self._sizes
        first = starts[source] + self._random.integers(self._sizes[source] - WINDOW)
        return self._rows[first[:, None] + np.arange(WINDOW)].astype(np.int64)
