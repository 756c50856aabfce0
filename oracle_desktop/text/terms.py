"""Terms: words and phrases that may hold digits and symbols, such as "COVID-19" and "C++"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from oracle_desktop.errors import OracleError
from oracle_desktop.text.tokens import word_key

LONGEST_TERM = 120

_PIECE = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|\S|\n\s*\n")
"""A run of letters and digits, one symbol, or a blank line, which no phrase spans."""
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_INSIDE_A_WORD = re.compile(r"(?<=\w['’])\w|(?<=\w)['’](?![sS]\b)\w")
"""Matches on either side of the apostrophe of "don't", but not before that of "Ann's"."""


def tidy_term(term: str) -> str:
    """Return `term` as it is stored, or say why it cannot be one."""
    term = " ".join(_INVISIBLE.sub("", term).split()).replace("’", "'")
    if not 0 < len(term) <= LONGEST_TERM:
        raise OracleError(f"A word or phrase has 1 to {LONGEST_TERM} characters.")
    for character in term:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise OracleError(f"A word or phrase cannot hold the character U+{ord(character):04X}.")
    return unicodedata.normalize("NFC", term)


def term_key(term: str) -> str:
    """Return the spelling under which all cases and spacings of `term` are stored."""
    return word_key(tidy_term(term))


class PhraseFinder:
    """Finds terms in a text as whole words, whatever their case, in one pass over the text."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = {tuple(_PIECE.findall(key)): key for key in keys}
        self._longest: dict[str, int] = {}
        """By first piece, the most pieces that a term with that beginning has."""
        for pieces in self._keys:
            self._longest[pieces[0]] = max(len(pieces), self._longest.get(pieces[0], 0))

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, end and key of the longest term at each place. None overlap."""
        if not self._keys:
            return
        matches = list(_PIECE.finditer(text))
        pieces = [word_key(match[0]) for match in matches]
        reached = 0
        for first, piece in enumerate(pieces):
            if first < reached or piece not in self._longest:
                continue
            for stop in range(min(first + self._longest[piece], len(pieces)), first, -1):
                key = self._keys.get(tuple(pieces[first:stop]))
                start, end = matches[first].start(), matches[stop - 1].end()
                if key and not any(_INSIDE_A_WORD.match(text, edge) for edge in (start, end)):
                    yield start, end, key
                    reached = stop
                    break
