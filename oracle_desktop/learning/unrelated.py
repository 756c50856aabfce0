"""Finds runs of unrelated words, such as a seed phrase or a passphrase, which are not prose.

Each word of a run is evidence for "drawn from a word list" against "written as English":

    evidence = ln(P(word | list) / P(word | the word before))

A stretch whose evidence adds up to a bar is refused. Names, medical words and shorthand are no
evidence, and commas and line ends weaken it, so terse notes and short lists are still learned.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.predict.ngrams.vocabulary import UNKNOWN_ID
from oracle_desktop.predict.spelling.lexicon import MEDICAL, NAME

_FROM_A_LIST = 1 / 2000
_LEAST, _MOST = -3.0, 3.0
"""The limits of one word's evidence."""
_NOT_FROM_A_LIST = -1.5
_LISTED = 60
"""The SCOWL size up to which a word may be in a passphrase."""
_AFTER_A_BREAK = 0.6
_FEWEST, _MARGIN = 4, 4
"""The words that a run needs, and those on each side of a stretch that go with it."""
_BAR, _BAR_ALONE = 13.0, 9.5
"""For a run inside a sentence, and for one that has its lines to itself."""
_RUNS_AT_ONCE = 500
"""Enough for NumPy to pay, and few enough that memory stays flat and no key waits."""

_WORD = re.compile(r"[A-Za-z]{3,}")
_MEMBER = r"(?!(?i:the|and|for|with|was|are|has|had|not|but|nil)\b)[A-Za-z]{3,12}+(?![\w'’])"
_BETWEEN = r"""(?:(?!\n\s*\n)[\s,;|+*•"'\[\]-]|\d{1,2}[.):]?(?=\s)){1,12}+"""
_RUN = re.compile(rf"(?<![\w'’]){_MEMBER}(?:{_BETWEEN}{_MEMBER}){{{_FEWEST - 1},}}")
_LINE_START = re.compile(r"(?:\A|[\n:])[^A-Za-z]*\Z")
_LINE_END = re.compile(r"[^A-Za-z\n]*(?:\n|\Z)")


class UnrelatedRuns:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        runs = (list(_WORD.finditer(text, *run.span())) for run in _RUN.finditer(text))
        while batch := list(islice(runs, _RUNS_AT_ONCE)):
            yield from self._unrelated(text, batch)

    def _unrelated(self, text: str, runs: list[list[re.Match[str]]]) -> Iterator[tuple[int, int]]:
        all_evidence = iter(self._evidence(text, runs))
        for run in runs:
            evidence = list(islice(all_evidence, len(run)))
            for first, last in _rising(evidence):
                # A word counts once, or any line that is repeated often would add up to the bar.
                total = sum({run[p][0]: evidence[p] for p in range(first, last + 1)}.values())
                if total >= _BAR_ALONE:
                    start, end = _extent(text, run, evidence, first, last)
                    if total >= _BAR or _stands_alone(text, start, end):
                        yield start, end

    def _evidence(self, text: str, runs: list[list[re.Match[str]]]) -> list[float]:
        """Return the evidence of each word of each run, in one list."""
        words = [word for run in runs for word in run]
        keys = [word[0].lower() for word in words]
        vocabulary = self._models.store.vocabulary
        size, number = vocabulary.size, vocabulary.ids.get
        ids = np.array([number(key, size) for key in keys])
        ids[ids >= size] = UNKNOWN_ID
        gaps = [text[a.end() : b.start()] for a, b in pairwise(words)]
        broken = np.array([True] + ["," in gap or "\n" in gap for gap in gaps])
        firsts = np.cumsum([0] + [len(run) for run in runs[:-1]])
        previous = np.roll(ids, 1)
        previous[firsts], broken[firsts] = UNKNOWN_ID, False
        chances = np.where(ids == UNKNOWN_ID, 1e-9, self._models.scorer.pairs(previous, ids))
        evidence = np.log(_FROM_A_LIST / chances).clip(_LEAST, _MOST)
        evidence[broken & (evidence > 0)] *= _AFTER_A_BREAK
        rarity, flags = self._models.lexicon.look_up(keys)
        evidence[(flags & MEDICAL > 0) & (evidence > 0)] = 0
        evidence[(rarity > _LISTED) | (flags & NAME > 0)] = _NOT_FROM_A_LIST
        return evidence.tolist()


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Say whether a span fills one line, or several with a word on each."""
    breaks, words = text.count("\n", start, end), len(_WORD.findall(text, start, end))
    before = _LINE_START.search(text[max(0, start - 20) : start])
    filled = before and _LINE_END.match(text, end)
    return bool(filled and words >= _FEWEST and breaks in (0, words - 1))


def _rising(evidence: list[float]) -> Iterator[tuple[int, int]]:
    """Yield the first and last place of each stretch over which the sum rises to the lower bar."""
    first, last, total, best = 0, 0, 0.0, 0.0
    for place, amount in enumerate([*evidence, -np.inf]):
        total += amount
        if total > best:
            last, best = place, total
        if total <= max(0, best - _BAR_ALONE):
            if best >= _BAR_ALONE:
                yield first, last
            first, total, best = place + 1, 0.0, 0.0


def _extent(
    text: str, run: list[re.Match[str]], evidence: list[float], first: int, last: int
) -> tuple[int, int]:
    """Widen a stretch by a margin, as a seed has common words too, but not into lines of prose."""
    lines: list[list[int]] = []
    for place in range(max(0, first - _MARGIN), min(len(run), last + 1 + _MARGIN)):
        if not lines or "\n" in text[run[place - 1].end() : run[place].start()]:
            lines.append([])
        lines[-1].append(place)
    if max(map(len, lines)) > 2:  # Else it is a list with a word or two on each line.
        lines = [line for line in lines if sum(evidence[p] for p in line) > _MOST] or lines
    return run[lines[0][0]].start(), run[lines[-1][-1]].end()
