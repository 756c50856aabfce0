"""What the rules share: the words around a place, and which wording the n-gram model prefers."""

import math
import re
from collections.abc import Iterable

import numpy as np

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.neural.punctuation import TAGGED_WORD
from oracle_desktop.predict.ngrams.packing import ORDER
from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID
from oracle_desktop.predict.ngrams.vocabulary import UNKNOWN_ID
from oracle_desktop.text.casing import follow_apostrophe
from oracle_desktop.text.tokens import starts_sentence, tokenize, word_key

SURE, DOUBTFUL = 0.95, 0.5
"""The confidence of a rule's proposal that the policy may apply, and of one that it only offers."""
WORD_START, WORD_END = r"(?<![\w'’/@-])", r"(?![\w'’/@-]|\.\w)"
"""Patterns for the edges of a word that stands alone, and is no part of a longer one."""
SPACES = " \t\u00a0"

REACH = 80
"""Characters on each side of a place that hold all the context that a rule reads."""
_HISTORY = ORDER - 1
_EVERYDAY = 1e-5
"""The least share of the corpus that an everyday word has."""


def before(text: str, place: int) -> str:
    return text[max(0, place - REACH) : place]


def after(text: str, place: int) -> str:
    return text[place : place + REACH]


def words_of(text: str) -> list[str]:
    """Return the words and numbers of `text`, in lower case."""
    return [word_key(word) for word in TAGGED_WORD.findall(text)]


def last_word(text: str) -> str:
    return "".join(words_of(text)[-1:])


def first_word(text: str) -> str:
    return "".join(words_of(text)[:1])


def any_of(phrases: Iterable[str], gap: str = f"[{SPACES}]+") -> str:
    """Return a pattern for the longest of `phrases` that fits, in any case."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    pattern = "|".join(gap.join(map(re.escape, phrase.split())) for phrase in longest_first)
    return f"(?ai:{pattern})".replace("'", "['’]")


def trailing_spaces(text: str) -> int:
    return len(text) - len(text.rstrip(SPACES))


def opens_sentence(left: str) -> bool:
    return starts_sentence([key for _, _, key in tokenize(left)])


class Wording:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        self._store = models.store

    def log_odds(self, left: str, one: str, other: str, right: str) -> float:
        """Return log P(left one right) - log P(left other right)."""
        history = ([PARAGRAPH_ID] * _HISTORY + self._ids(left))[-_HISTORY:]
        future = self._ids(right)[:_HISTORY]
        rows = [history + self._ids(middle) + future for middle in (one, other)]
        width = max(_HISTORY + 1, *map(len, rows))
        padded = np.array([row + [0] * (width - len(row)) for row in rows])  # 0 matches any token.
        first, second = self._models.scorer.sequences(padded).sum(1)
        return float(first - second)

    def lift(self, left: str, token: str) -> float:
        """Return log P(token | left) - log P(token). It is positive if `left` calls for `token`."""
        number = (self._ids(token) or [UNKNOWN_ID])[0]
        return self.log_odds(left, token, "", "") - math.log(self._store.frequency_of(number) or 1)

    def is_everyday(self, word: str) -> bool:
        """Say whether a word is frequent, and no acronym."""
        acronym = len(word) > 1 and (self._usual_form(word) or "").isupper()
        return not acronym and self._store.frequency_of(self._id(word_key(word))) >= _EVERYDAY

    def _usual_form(self, word: str) -> str | None:
        """Return a word as it is most often written inside a sentence, if the model has it."""
        number = self._id(word_key(word))
        return None if number == UNKNOWN_ID else self._store.vocabulary.forms[number]

    def inside_a_sentence(self, word: str) -> str:
        """Take from a word a capital that only a sentence's start would give it."""
        plain = word[1:] == word[1:].lower() and (self._usual_form(word) or "").islower()
        return word.lower() if plain else word

    def mixed_case(self, word: str) -> str | None:
        """Return the spelling of a word that has a capital inside it, as "iPhone" has."""
        stem, *ending = re.split("(['’]s$)", word)
        form = self._usual_form(stem) or ""
        inside = any(map(str.isupper, form[1:])) and (bool(ending) or not form.isupper())
        return follow_apostrophe(form, word) + "".join(ending) if inside else None

    def _ids(self, text: str) -> list[int]:
        return [self._id(key) for _, _, key in tokenize(text)]

    def _id(self, key: str) -> int:
        vocabulary = self._store.vocabulary
        return vocabulary.ids[key] if vocabulary.is_known(key) else UNKNOWN_ID
