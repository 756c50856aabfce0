"""Turns the context model's chances of pieces into chances of words, and adds them to a forecast.

The words, each in lower case and capitalised, form a tree by their pieces. The model gives the
chance of reaching a node, and the forecast shares that among the words below it:

    context(w) = P(node) * prior(w) / (sum of prior(v) for v below the node + unknown words' claim)
    score(w)   = forecast(w) + _ODDS * context(w)

At first the nodes are the words' first pieces, which one reading gives. Where a likely word must
share its node, as "I" does with "I'm", the model reads on past that node. Its children, and the
chance that the word ends there, then take its place.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from oracle_desktop.predict.context.pieces import END, LOWER, UPPER, Pieces, WordPieces
from oracle_desktop.predict.forecast import CONTEXT, Forecast
from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID

_ODDS = 9.0
"""The context model's weight against that of all the other models together."""
_UNKNOWN_CLAIM, _LATER_UNKNOWN_CLAIM = 1e-6, 1e-8
"""The prior of unknown words at a first and a later piece, lest one rare word take all of it."""
_SOLE_OWNER = 0.8
"""A word with this share of its first piece gains nothing from being read further."""
_MOST_NODES = 6
"""More would not be read within a frame."""
_TINY = 1e-20


class _Node(NamedTuple):
    """The words below a node that has been read past. Each array has one entry for each."""

    cases: np.ndarray
    ids: np.ndarray
    reached: np.ndarray
    """The chance of the word's pieces as far as the one after the node."""
    chances: np.ndarray


class ContextBlend:
    """The blend at one place in a text. Arrays are (case, word) unless they say otherwise."""

    def __init__(
        self,
        forecast: Forecast,
        words: WordPieces,
        capitals: np.ndarray,
        likeliest: Iterable[int],
        *,
        after_space: bool,
    ) -> None:
        """`capitals` is the chance, by id, that a word has a capital here.

        `likeliest` are the ids of the forecast's best few words.
        """
        self._forecast = forecast
        self._continues_word = words.continues_word
        self._pieces = words.table(after_space=after_space)[..., : len(forecast.scores)]
        self._first = self._pieces[0].astype(np.intp)
        self._weight = forecast.total
        self._prior = np.empty(self._first.shape, np.float32)
        np.multiply(forecast.scores, capitals, out=self._prior[UPPER])
        np.subtract(forecast.scores, self._prior[UPPER], out=self._prior[LOWER])
        self._prior[:, :FIRST_WORD] = 0
        self._claimed = np.zeros(len(self._continues_word), np.float32)
        """By piece, the prior of the words that begin with it."""
        np.add.at(self._claimed, self._first.ravel(), self._prior.ravel())
        self._context: np.ndarray | None = None
        self._nodes: dict[Pieces, _Node] = {}
        self._applied: list[_Node] = []
        self.opening_nodes = self.shared_nodes(likeliest)
        """Those for a word with no letter yet. They are chosen now, to be read in the same pass."""

    @property
    def has_begun(self) -> bool:
        return self._context is not None

    def shared_nodes(self, ids: Iterable[int], *, capitalised: bool = False) -> list[Pieces]:
        """Return the nodes to read past in order to judge these words whole, parents first."""
        likelihood = self._prior if self._context is None else self._context
        nodes = []
        for number in ids:
            case = UPPER if capitalised else int(likelihood[:, number].argmax())
            pieces = [piece for piece in self._pieces[:, case, number].tolist() if piece != END]
            claimed = self._claimed.item(pieces[0]) + _UNKNOWN_CLAIM * self._weight
            if self._prior.item(case, number) < _SOLE_OWNER * claimed:
                nodes += [tuple(pieces[:depth]) for depth in range(1, max(2, len(pieces)))]
        return list(dict.fromkeys(nodes))[:_MOST_NODES]

    def begin(self, log_chances: np.ndarray) -> None:
        """Add the model's verdict on first pieces, (piece,), to the forecast."""
        forecast, added = self._forecast, _ODDS * self._weight
        self._first_chances = chances = np.exp(log_chances, dtype=np.float32)
        rates = chances * added / (self._claimed + _UNKNOWN_CLAIM * self._weight)
        self._context = self._prior * rates.take(self._first)
        self._by_first_piece = self._context.copy()
        self._amounts = amounts = self._context[LOWER] + self._context[UPPER]
        in_words = added * float(chances @ (self._claimed > 0))
        amounts[UNKNOWN_ID] = max(in_words - float(amounts.sum()), 0)
        amounts[PARAGRAPH_ID] = max(added - in_words, 0)  # It stands for all punctuation.
        forecast.scores += amounts
        forecast.capitals = (self._prior[UPPER] + self._context[UPPER]) / (forecast.scores + _TINY)
        forecast.total += added
        forecast.parts.append((CONTEXT, None, amounts))

    def read_past(self, answers: Mapping[Pieces, np.ndarray]) -> None:
        """Rescore the words below these nodes, parents first, and undo that for any others."""
        for node in self._applied:
            self._rescore(node, self._by_first_piece[node.cases, node.ids])
        self._applied = []
        for path, log_chances in answers.items():
            if len(path) == 1 or path[:-1] in answers:
                if path not in self._nodes:
                    self._nodes[path] = self._node(path, np.exp(log_chances, dtype=np.float32))
                self._applied.append(node := self._nodes[path])
                self._rescore(node, node.chances * (_ODDS * self._weight))

    def _node(self, path: Pieces, chances: np.ndarray) -> _Node:
        """Share out a node, given the `chances` of the piece after it, (piece,)."""
        if len(path) == 1:
            cases, ids = np.divmod(np.flatnonzero(self._first == path[0]), self._first.shape[1])
            reached = self._first_chances[path[0]]
        else:
            parent = self._nodes[path[:-1]]
            below = self._pieces[len(path) - 1, parent.cases, parent.ids] == path[-1]
            cases, ids, reached = parent.cases[below], parent.ids[below], parent.reached[below]
        children, prior = self._pieces[len(path), cases, ids], self._prior[cases, ids]
        ends_here = max(1 - float(chances @ self._continues_word), _TINY)
        reached = reached * np.where(children == END, ends_here, chances[children])
        groups = np.unique(children, return_inverse=True)[1]
        claimed = np.bincount(groups, prior)[groups] + _LATER_UNKNOWN_CLAIM * self._weight
        return _Node(cases, ids, reached, reached * prior / claimed)

    def _rescore(self, node: _Node, amounts: np.ndarray) -> None:
        forecast, context = self._forecast, self._context
        assert context is not None and forecast.capitals is not None
        context[node.cases, node.ids] = amounts
        ids = node.ids[node.ids >= FIRST_WORD]
        both = self._prior[:, ids] + context[:, ids]
        self._amounts[ids] = context[:, ids].sum(axis=0)
        forecast.scores[ids] = scores = both.sum(axis=0)
        forecast.capitals[ids] = both[UPPER] / (scores + _TINY)
