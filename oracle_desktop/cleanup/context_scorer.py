"""Asks the context model how well each reading fits its sentence.

Skimming reads a text once from left to right. Scoring reads each alternative with the words after
it. The alternatives of nearby places share one pass, as a tree of their common beginnings.
"""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import log

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel, Reader

_BEFORE = 90
"""Characters of the sentence that are read before a change."""
_AFTER = re.compile(r"[!-~]{0,8}(?:\s[!-~’]{1,12}(?!\w)){0,3}")
_PASS = 50
"""A tree is read once it has this many pieces. A larger one takes more memory, and is no faster."""
_LONGEST_LEAD, _LONGEST_BRANCH = 200, 28
"""In pieces. With them no tree outgrows the model, whatever the text."""
_LEAD = 14
"""Pieces that a pass of skimming reads again, to know what came before."""
_LONGEST_PART = 60
"""Characters that are skimmed of one token, with the spaces after it."""


class ContextError(OracleError):
    """The context model failed."""


class Question(NamedTuple):
    start: int
    end: int
    fillings: Sequence[str]


class _Tree:
    """Texts laid out so that the pieces they begin with in common are read once."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}
        self.steps: list[tuple[int, int, int]] = []
        """A text's number, a node, and the piece that follows the node in that text."""

    def add(self, number: int, pieces: list[int], scored_from: int) -> None:
        node = -1
        for place, piece in enumerate(pieces[:-1], 1):
            node = self.nodes.setdefault((node, piece), len(self.nodes))
            if place >= scored_from:
                self.steps.append((number, node, pieces[place]))


class ContextScorer:
    def __init__(self, model: "LanguageModel") -> None:
        self.model = model
        self._pieces = lru_cache(maxsize=1 << 13)(model.pieces)
        self._reader: Reader | None = None
        self._lock = threading.Lock()

    def skim(
        self, text: str, starts: Sequence[int], guesses: Sequence[tuple[int, str]]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Read a text once, and return log-probabilities given only what comes before.

        The first array has one for each token, given where the tokens start. The second has one
        for each guess, a token's place and a word, and is that of the word's first piece there.
        """
        cuts = [start - text.endswith(" ", 0, start) for start in starts]
        parts = [self._pieces(text[a:b][:_LONGEST_PART]) for a, b in pairwise([*cuts, len(text)])]
        offsets = np.cumsum([0, *map(len, parts)])
        actual = np.array([piece for part in parts for piece in part])
        # Each guess, and then each piece of the text, asks how likely one piece is at one offset.
        spaced = (text[cuts[place] : starts[place]] + word for place, word in guesses)
        pieces = np.concatenate(([self._pieces(word)[0] for word in spaced], actual)).astype(int)
        asked_at = np.concatenate((offsets[[place for place, _ in guesses]], range(len(actual))))
        inputs, logs = [*self._pieces("\n"), *actual.tolist()], np.zeros(len(pieces))
        for first in range(0, len(actual), _PASS):
            lead, stop = min(first, _LEAD), min(first + _PASS, len(actual))
            window = inputs[first - lead : stop]
            chances = self._read(window, list(range(-1, len(window) - 1)), range(lead, len(window)))
            here = (first <= asked_at) & (asked_at < stop)
            logs[here] = chances[asked_at[here] - first, pieces[here]]
        running = np.concatenate(([0], logs[len(guesses) :].cumsum()))
        return np.diff(running[offsets]), logs[: len(guesses)]

    def scores(self, text: str, questions: Sequence[Question]) -> np.ndarray:
        """Return, for each filling of each question, its log-probability with the words after it.

        Scores are comparable within one question. The questions must be in the order of the text.
        """
        totals = np.zeros(sum(len(question.fillings) for question in questions))
        for tree in self._trees(text, questions):
            numbers, nodes, pieces = np.array(tree.steps).T
            wanted, rows = np.unique(nodes, return_inverse=True)
            parents, inputs = map(list, zip(*tree.nodes, strict=True))
            chances = self._read(inputs, parents, wanted.tolist())
            np.add.at(totals, numbers, chances[rows, pieces])
        return totals

    def _read(self, pieces: list[int], parents: list[int], wanted: Sequence[int]) -> np.ndarray:
        """Return log-probabilities of what follows the `wanted` pieces: (wanted, vocabulary)."""
        from oracle_desktop.neural.language.runtime import Reader

        try:
            with self._lock:
                self._reader = self._reader or Reader(self.model)
                return self._reader.read_tree(pieces, parents, wanted)
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise ContextError(log.explain("The context model", error)) from error

    def _trees(self, text: str, questions: Sequence[Question]) -> Iterator[_Tree]:
        tree, number, opening, reached = _Tree(), 0, 0, 0
        for start, end, fillings in questions:
            if len(tree.nodes) > _PASS:
                yield tree
                tree = _Tree()
            # Going on from the last question shares its reading, if that is near enough.
            if start > _BEFORE and (start - reached > _BEFORE or not tree.nodes):
                opening = text.find(" ", start - _BEFORE, start) + 1 or start
            after = _AFTER.match(text, end)
            reached = after.end() if after else end
            lead = f"\n{text[opening:start]}"
            common = len(self.model.pieces(lead + "x")) - 1
            first = max(0, common - _LONGEST_LEAD)
            for filling in fillings:
                pieces = self.model.pieces(lead + filling + text[end:reached])
                tree.add(number, pieces[first : common + _LONGEST_BRANCH], common - first)
                number += 1
        if tree.steps:
            yield tree
