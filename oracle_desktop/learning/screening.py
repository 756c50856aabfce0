"""Takes out of a text what must never be stored: all that is not plain prose.

`Screen.passages` blots out announced secrets, street addresses, runs of unrelated words, code and
other languages. `Screen.chunk` then judges each run of characters between spaces on its own.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.learning.secrets import SecretFinder, Span
from oracle_desktop.learning.streets import address_spans
from oracle_desktop.learning.unrelated import UnrelatedRuns
from oracle_desktop.text.prose import not_prose
from oracle_desktop.text.tokens import WORD, word_key
from oracle_desktop.text.wordlists import word_list

HOLE = "\ufffd"
"""Stands where something was taken out. No phrase is learned across it."""

_PIECE = 200_000
"""Characters that are screened at once. One search of a longer text would hold up the keys."""
_QUIET, _UNSETTLED = 500, 5000
"""A piece ends this far from all that is taken out, and this far before the last text read."""

_VISIBLE = re.compile(r"\S+")
_OTHER_BREAKS = re.compile(r"[\r\x0b\x0c\x1e\x85\u2028\u2029]")
# Groups of capitals and digits, as in an IBAN, a licence key or a postcode.
_GROUPED = re.compile(r"(?<!\S)(?:[A-Z\d]{2,8}[ -]){1,12}[A-Z\d]{2,8}\b")
_PLAIN = re.compile(
    rf"""[(\["'“‘*_?-]{{0,3}}(?:
        (?P<words>{WORD.pattern}(?:(?:[-/,–—]|--|\.\.\.){WORD.pattern}){{0,2}})['’]?
        |(?:[^\W\d_]\.){{1,4}}[^\W\d_]?
        |[$£€]?\d{{1,4}}(?:[.,:/-]\d{{1,3}})?%?
        |[-–—&/•]*
    )[)\]"'”’*_.,;:!?…/-]{{0,5}}""",
    re.VERBOSE,
)
_ODD_CASE = re.compile(r"[a-z][A-Z].*[a-z][A-Z]|[a-z][A-Z]{2,}[a-z]|^[A-Z]{2,}[a-z]+[A-Z]")
_LONGEST_CHUNK = 64
_LONGEST_UNKNOWN = 22
_SHORTHAND = 3
_ACRONYM = 5
"""Unknown words up to these lengths are kept, however little they look like words."""
_JOINING_WORD = 3e-4
"""A compound of three words has one as frequent as this."""


class Screen:
    def __init__(self, models: CleanupModels) -> None:
        self._frequency = models.store.key_frequency
        self._is_mashed = Checker(models).is_mashed
        self._finders = (
            SecretFinder(self._frequency).spans,
            address_spans,
            UnrelatedRuns(models).spans,
            _grouped_spans,
            lambda text: (stretch[:2] for stretch in not_prose(text)),
        )
        self.chunk = lru_cache(maxsize=1 << 17)(self._chunk)

    def passages(self, text: str) -> str:
        """Blot out what only its surroundings give away. Every place stays the same."""
        parts, start, size = [], 0, _PIECE
        while start < len(text):
            piece = text[start : start + size].replace("\r\n", " \n").replace("\xa0", " ")
            piece = _OTHER_BREAKS.sub("\n", piece)
            spans = sorted(span for find in self._finders for span in find(piece))
            cut = len(piece) if start + size >= len(text) else _quiet_line_end(piece, spans)
            parts.append(_blotted(piece, spans)[:cut])
            start, size = start + cut, _PIECE if cut else 2 * size
        return "".join(parts)

    def _chunk(self, chunk: str) -> bool:
        """Say whether a run of characters between spaces is plainly words or a small number."""
        plain = len(chunk) <= _LONGEST_CHUNK and _PLAIN.fullmatch(chunk)
        if not plain:
            return False
        words = WORD.findall(plain["words"] or "")
        unknown = [word for word in words if not self._frequency(word_key(word))]
        if chunk.count("-") >= 2 and len(words) > 2:  # "walnut-giraffe-oyster", not "up-to-date"
            return not unknown and max(map(self._frequency, map(word_key, words))) >= _JOINING_WORD
        return not (unknown and len(words) > 2) and all(map(self._may_be_a_word, unknown))

    def _may_be_a_word(self, word: str) -> bool:
        if len(word) > _LONGEST_UNKNOWN or _ODD_CASE.search(word):
            return False
        if word.lower() in word_list("cleanup-shorthand"):
            return True
        short = len(word) <= (
            _ACRONYM if word[:-2].isupper() and word[:2].isupper() else _SHORTHAND
        )
        return short or not self._is_mashed(word)


def _grouped_spans(text: str) -> Iterator[Span]:
    for run in _GROUPED.finditer(text):
        if re.search(r"\d\d|\d[A-Z]", run[0]) and not re.fullmatch(r"\d\d-\d\d", run[0]):
            yield run.span()


def _quiet_line_end(piece: str, spans: list[Span]) -> int:
    """Return a late place where `piece` may be cut, far from all its ordered `spans`, or else 0."""
    gaps, reached, last = [], 0, len(piece) - _UNSETTLED
    for start, end in [*spans, (last, last)]:
        gaps.append((reached + _QUIET, max(0, min(start, last) - _QUIET)))
        reached = max(reached, end)
    cut = max(piece.rfind("\n", *gap) for gap in gaps) + 1
    return cut if cut > len(piece) // 2 else 0


def _blotted(text: str, spans: list[Span]) -> str:
    parts: list[str] = []
    reached = 0
    for start, end in spans:
        start = max(start, reached)
        if start < end:
            parts += text[reached:start], _VISIBLE.sub(_blot, text[start:end])
            reached = end
    return "".join(parts) + text[reached:]


def _blot(match: re.Match[str]) -> str:
    return HOLE * len(match[0])
