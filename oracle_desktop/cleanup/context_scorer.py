"""Asks the context model how well each reading fits its sentence."""

import re
import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_BEFORE = 90
"""Characters of the sentence that are read before a change."""
_AFTER = re.compile(r"[!-~]{0,8}(?:\s[!-~’]{1,12}(?!\w)){0,3}")
_PASS = 50
"""A tree is read once it has this many pieces. A larger one takes more memory, and is no faster."""
_LONGEST_LEAD, _LONGEST_BRANCH = 200, 28
"""In pieces. With them no tree outgrows the model, whatever the text."""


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
        from oracle_desktop.neural.language.runtime import Reader

        self.model = model
        self._reader = Reader(model)
        self._lock = threading.Lock()

    def scores(self, text: str, questions: Sequence[Question]) -> np.ndarray:
        """Return, for each filling of each question, its log-probability with the words after it.

        Scores are comparable within one question. The questions must be in the order of the text.
        """
        totals = np.zeros(sum(len(question.fillings) for question in questions))
        for tree in self._trees(text, questions):
            numbers, nodes, pieces = np.array(tree.steps).T
            wanted, rows = np.unique(nodes, return_inverse=True)
            parents, inputs = map(list, zip(*tree.nodes, strict=True))
            with self._lock:
                chances = self._reader.read_tree(inputs, parents, wanted.tolist())
            np.add.at(totals, numbers, chances[rows, pieces])
        return totals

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
