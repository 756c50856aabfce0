"""Finds what changed in a text, so that a format can put each change where its words were.

Two texts are compared by lines, and the lines that differ by words. What is left is a list of
small edits: every word outside them stays in its cue, its timed entry or its run of formatting.
"""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from oracle_desktop.text.corrections import Cleanup

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_TOKEN = re.compile(r"\w+|\W")
_REST_OF_WORD = re.compile(r"\S*")
_LAST_WORD, _TO_NEXT_WORD = re.compile(r"(?<!\S)\S+\Z"), re.compile(r"\S*\s")
_LONGEST_WORD = 100
_LARGEST_MATRIX = 10**8
"""Bits that the longest common subsequence may use. Beyond it, edit distance needs less memory."""
_CHANCE_MATCH = 12
"""Characters that a removed paragraph and its changed neighbour may share by chance."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    """What takes the place of the old text from `start` to `end`."""


def differences(old: str, new: str) -> list[Edit]:
    """Return the edits, in order, that turn `old` into `new`."""
    old_lines, new_lines = _LINE.findall(old), _LINE.findall(new)
    # One blank line is like any other, so none may decide which paragraphs belong together.
    keys = [
        [line if line.strip() else side for line in lines]
        for side, lines in enumerate((old_lines, new_lines))
    ]
    edits = [
        edit
        for block in _unmatched(old_lines, new_lines, *keys)
        for edit in _word_edits(old[block.start : block.end], block.text, block.start)
    ]
    return list(_on_whole_lines(old, _without_chance_matches(old, edits)))


def applied_edits(cleanup: Cleanup) -> list[Edit]:
    """Return the applied corrections, each cut down to the words that it changes."""
    return [
        edit
        for found in cleanup.corrections
        if found.applied
        for edit in _word_edits(found.original, found.alternatives[0], found.start)
    ]


def shared_ends(old: str, versions: Sequence[str]) -> tuple[int, int]:
    """Return how many characters, in whole words, begin and end `old` and all its versions."""
    tokens = [_TOKEN.findall(text) for text in (old, *versions)]
    head = _same_start(tokens)
    tail = _same_start([each[len(head) :][::-1] for each in tokens])
    if len(head) + len(tail) == len(tokens[0]):  # An insertion needs a word to be shown on.
        (head or tail or [""]).pop()
    return len("".join(head)), len("".join(tail))


def _same_start(lists: list[list[str]]) -> list[str]:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*lists, strict=False))
    return [column[0] for column in columns]


def _word_edits(old: str, new: str, offset: int) -> Iterator[Edit]:
    """A word whose case alone changed is an edit of its own, and so keeps its place."""
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    keys = [[token.lower() for token in tokens] for tokens in (old_tokens, new_tokens)]
    for start, end, text in _unmatched(old_tokens, new_tokens, *keys):
        yield Edit(offset + start, offset + end, text)


def _unmatched(
    old: list[str], new: list[str], old_keys: Sequence[Hashable], new_keys: Sequence[Hashable]
) -> Iterator[Edit]:
    """Align two lists of pieces by their keys, and yield an edit wherever the pieces differ."""
    from rapidfuzz.distance import Indel, Levenshtein

    numbers: dict[Hashable, int] = {}
    one, other = (
        [numbers.setdefault(key, len(numbers)) for key in keys] for keys in (old_keys, new_keys)
    )
    if len(one) * len(other) < _LARGEST_MATRIX:
        steps = Indel.editops(one, other)
    else:
        steps = Levenshtein.editops(one, other, score_hint=64)
    places = [0, *accumulate(map(len, old))]
    old_reached = new_reached = 0
    for match in steps.as_matching_blocks():
        if (old_reached, new_reached) != (match.a, match.b):
            yield Edit(places[old_reached], places[match.a], "".join(new[new_reached : match.b]))
        for place, piece in enumerate(new[match.b : match.b + match.size], match.a):
            if piece != old[place]:
                yield Edit(places[place], places[place + 1], piece)
        old_reached, new_reached = match.a + match.size, match.b + match.size


def _without_chance_matches(old: str, edits: list[Edit]) -> list[Edit]:
    """Join an edit that removes a line end to the one before, if only a scrap lies between."""
    kept: list[Edit] = []
    for edit in edits:
        while kept and old.find("\n", edit.start, edit.end) >= 0:
            between = old[kept[-1].end : edit.start]
            if len(between) > _CHANCE_MATCH or "\n" in between or "\t" in between:
                break
            before = kept.pop()
            edit = Edit(before.start, edit.end, before.text + between + edit.text)
        kept.append(edit)
    return kept


def _on_whole_lines(old: str, edits: list[Edit]) -> Iterator[Edit]:
    """Where a removed line begins like the next one, remove it whole, and edit the next one.

    Of "The end\\nThe rest", it is the first line that goes, and not "end\\nThe ".
    """
    reached = 0
    for start, end, text in edits:
        if next_line := old.rfind("\n", start, end) + 1:
            line = old.rfind("\n", 0, start) + 1
            if reached <= line < start and old.startswith(old[line:start], next_line, end):
                yield Edit(line, next_line, "")
                start = next_line + start - line
                yield from _word_edits(old[start:end], text, start)
                reached = end
                continue
        yield Edit(start, end, text)
        reached = end


class Corrected:
    """A text after cleanup, in which any part of the text before it can be found again.

    Parts that adjoin still adjoin, so nothing is lost or doubled. Where a correction joins words
    of two parts, the result goes to the first.
    """

    def __init__(self, old: str, cleanup: Cleanup) -> None:
        self._old, self.text = old, cleanup.text
        self._edits = applied_edits(cleanup)
        self._ends = [edit.end for edit in self._edits]
        growth = (len(text) - (end - start) for start, end, text in self._edits)
        self._shifts = [0, *accumulate(growth)]
        """How far the text has moved before each edit, and after the last."""

    def place(self, old_place: int) -> int:
        """Return where the boundary at `old_place` now lies."""
        if not 0 < old_place < len(self._old):
            return len(self.text) if old_place else 0
        if self._old[old_place - 1].isspace():
            return self._between_words(self._shifted(old_place, starts_word=True))
        # A place inside a word stays after that word's new start, and before the next word.
        place = self._shifted(old_place, starts_word=False)
        word = _LAST_WORD.search(self._old, max(old_place - _LONGEST_WORD, 0), old_place)
        rest = _TO_NEXT_WORD.match(self._old, old_place, old_place + _LONGEST_WORD)
        next_word = self.place(rest.end()) if rest else len(self.text)
        return next_word if word and place <= self.place(word.start()) else min(place, next_word)

    def _shifted(self, old_place: int, *, starts_word: bool) -> int:
        """A place inside an edit goes to its end. An insertion goes with the word it touches."""
        index, place = bisect_left(self._ends, old_place), old_place
        while index < len(self._edits):
            start, end, _ = self._edits[index]
            if not (start < old_place or (end == old_place and not starts_word)):
                break
            index, place = index + 1, end
        return place + self._shifts[index]

    def _between_words(self, place: int) -> int:
        """Move a place that now lies inside a word. An opening mark stays with its word."""
        start = place
        while start and not self.text[start - 1].isspace():
            start -= 1
            if self.text[start].isalnum():
                rest = _REST_OF_WORD.match(self.text, place)
                return rest.end() if rest else place
        return start

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where a part now lies, without the spaces that part it from its neighbours."""
        while end < len(self._old) and self._old[end].isspace():
            end += 1
        first, last = self.place(start), self.place(end)
        part = self.text[first:last]
        if not self._old[end - 1 : end].strip() or end == len(self._old):
            part = part.rstrip()
        last = first + len(part)
        if not self._old[start - 1 : start].strip():
            part = part.lstrip()
        return last - len(part), last

    def part(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]
