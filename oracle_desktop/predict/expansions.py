"""Offers snippets, and the rest of added terms that run past a space, a digit or a symbol."""

import re
from bisect import bisect_left
from math import prod
from typing import NamedTuple

from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.text.tokens import NUMBER, is_word, tokenize, typed_word, word_key

_START = re.compile(r"(?<![^\W_])(?<!\w['’])[^\W_]|[^\w\s]|_")
"""Where a term may begin: anywhere but inside a word."""
_TERM_FREQUENCY = 2e-5
"""How often an added term is taken to be written."""
_ANY_LETTER, _ANY_DIGIT = 0.07, 0.1
"""The chance of one particular letter of an unfinished word, and of one digit of a number."""
_MOST = 5


class Expansion(NamedTuple):
    text: str
    typed: str
    """The end of the text, which it replaces."""
    probability: float
    snippet: bool


class Expander:
    def __init__(self, snippets: dict[str, str], terms: dict[str, str], store: NgramStore) -> None:
        self._snippets = snippets
        self._terms = terms
        self._keys = sorted(terms)
        self._reach = max(map(len, [*snippets, *terms]), default=0)
        self._store = store

    def expansions(self, text: str) -> list[Expansion]:
        """Return what the end of `text` abbreviates or begins, the likeliest first.

        A term of which only letters are typed so far is left to the vocabulary.
        """
        if not self._reach:
            return []
        found = []
        for start in _START.finditer(text, max(0, len(text) - self._reach)):
            typed = text[start.start() :]
            key = word_key(typed)
            if key in self._snippets:
                found.append(Expansion(self._snippets[key], typed, 1.0, True))
            first = bisect_left(self._keys, key)
            keys = [other for other in self._keys[first : first + _MOST] if other.startswith(key)]
            if keys and typed != typed_word(text):
                # P(term | typed) = f(term) / (f(all terms so begun) + f(the same keys otherwise))
                total = len(keys) * _TERM_FREQUENCY + self._frequency(typed)
                forms = [self._terms[other] for other in keys if self._terms[other] != typed]
                found += [Expansion(form, typed, _TERM_FREQUENCY / total, False) for form in forms]
        return sorted(found, key=lambda expansion: -expansion.probability)

    def _frequency(self, typed: str) -> float:
        """Estimate how often ordinary text has `typed`, taking its tokens as independent."""
        store, chances = self._store, []
        for start, end, key in tokenize(typed):
            if end == len(typed) and is_word(key):
                chances.append(_ANY_LETTER ** (end - start))
            else:
                chances.append(store.key_frequency(key))
                if key == NUMBER:
                    chances.append(_ANY_DIGIT ** (end - start))
        return prod(chances)
