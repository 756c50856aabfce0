"""Takes out of a text what must never be stored: secrets, addresses and gibberish."""

import re
from collections.abc import Callable
from functools import lru_cache

from oracle_desktop.text.tokens import WORD, word_key

HOLE = "\ufffd"
"""Stands where something was taken out. No history is learned across it."""

_STREET = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|close|court|ct|way|place|pl|boulevard|blvd|"
    "terrace|crescent|gardens|square|sq|highway|hwy|parkway|row|mews|grove|hill|circle|walk"
)
_REST_OF_SENTENCE = r"(?:[^\s]*[^\s.!?][ \t]+){0,24}[^\s]*"
# Each pattern matches from the first thing to remove to the last.
_ANNOUNCED = re.compile(
    r"\b(?:pass(?:word|phrase|code|wd|key)s?|pwd?|pin|secret|token|user ?name|login|api key|"
    r"(?:seed|recovery) (?:phrase|words|key|code)|maiden name)\b"
    rf"(?:(?: [\w'’.@-]{{1,30}}){{0,5}}?(?: ?[:=]| (?:is|was|to|will be)\b:?)"
    rf"\s{{0,4}}({_REST_OF_SENTENCE})|[ \t]+(\S+))",
    re.IGNORECASE,
)
_POSTAL = re.compile(
    rf"(?<!\S)\d{{1,6}}[a-z]?,?(?: [^\W\d][\w'’.-]{{0,24}}){{1,3}}? (?:{_STREET})\b\.?"
    r"(?-i:(?:,?\s{1,2}(?:[A-Z\d][\w'’-]{0,24})){0,8})"
    r"|\bp\.? ?o\.? box\b[^\n]{0,80}",
    re.IGNORECASE,
)
_KEY_BLOCK = re.compile(
    r"-----BEGIN [^\n]{0,60}-----.*?(?:-----END [^\n]{0,60}-----|\Z)", re.DOTALL
)
# Groups of capitals and digits, as in an IBAN, a licence key or a postcode.
_GROUPED = re.compile(r"(?<!\S)(?:[A-Z\d]{2,8}[ -]){1,12}[A-Z\d]{2,8}\b")
_PLAIN = re.compile(
    rf"""[(\["'“‘*_]{{0,3}}(?:
        (?P<words>{WORD.pattern}(?:(?:[-/–—]|--|\.\.\.){WORD.pattern}){{0,2}})['’]?
        |(?:[^\W\d_]\.){{1,4}}[^\W\d_]?
        |[$£€]?\d{{1,4}}(?:[.,:/-]\d{{1,3}})?%?
        |[-–—&/•]*
    )[)\]"'”’*_.,;:!?…-]{{0,5}}""",
    re.VERBOSE,
)
_ODD_CASE = re.compile(r"[a-z][A-Z].*[a-z][A-Z]|[a-z][A-Z]{2,}[a-z]|^[A-Z]{2,}[a-z]+[A-Z]")
_LONGEST_CHUNK = 64
_LONGEST_UNKNOWN = 22
_SHORTHAND = 3
_ACRONYM = 5


class Screen:
    def __init__(self, is_known: Callable[[str], bool], is_mashed: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._is_mashed = is_mashed
        self.chunk = lru_cache(maxsize=1 << 17)(self._chunk)

    def passages(self, text: str) -> str:
        """Blot out the secrets that are longer than a word, or that the words before give away."""
        text = _KEY_BLOCK.sub(_blot, text.replace("\xa0", " "))
        text = _ANNOUNCED.sub(self._blot_announced, text)
        text = _POSTAL.sub(_blot, text)
        return _GROUPED.sub(
            lambda run: _blot(run) if re.search(r"\d\d|\d[A-Z]", run[0]) else run[0], text
        )

    def _blot_announced(self, match: re.Match[str]) -> str:
        group = 1 if match[1] is not None else 2
        if group == 2 and self._is_known(word_key(match[2].strip(".,;:!?"))):
            return match[0]  # "password reset"
        return match[0][: match.start(group) - match.start()] + HOLE * len(match[group])

    def _chunk(self, chunk: str) -> bool:
        """Say whether a run of characters between spaces is plainly words or a small number."""
        plain = len(chunk) <= _LONGEST_CHUNK and _PLAIN.fullmatch(chunk)
        if not plain:
            return False
        words = WORD.findall(plain["words"] or "")
        unknown = [word for word in words if not self._is_known(word_key(word))]
        return not (unknown and len(words) > 2) and all(map(self._may_be_a_word, unknown))

    def _may_be_a_word(self, word: str) -> bool:
        if len(word) > _LONGEST_UNKNOWN or _ODD_CASE.search(word):
            return False
        short = len(word) <= (
            _ACRONYM if word[:-2].isupper() and word[:2].isupper() else _SHORTHAND
        )
        return short or not self._is_mashed(word)


def _blot(match: re.Match[str]) -> str:
    return HOLE * len(match[0])
