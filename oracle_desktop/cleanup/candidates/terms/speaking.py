"""Writes out a word or term as it is said, in letters and in phonemes."""

import re
from functools import lru_cache
from typing import NamedTuple

from oracle_desktop.cleanup.candidates.terms.skeletons import Skeletons
from oracle_desktop.predict.spelling.error_model import ErrorModel
from oracle_desktop.text.tokens import fold, word_key
from oracle_desktop.text.wordlists import list_lines

_PIECE = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_](?:[^\W\d_A-Z]|['’])*|[0-9]{1,2}|\S")
"""An acronym, a word or a hump of "NovaCart", one or two digits, or a symbol."""
_VOWEL = re.compile("[AEIOUY]")


class Spoken(NamedTuple):
    letters: str
    """With no spaces: "cplusplus" for "C++"."""
    sound: str
    outline: str
    """The class of each phoneme."""


def joined(words: list[Spoken]) -> Spoken:
    return Spoken(*map("".join, zip(*words, strict=True)))


class Pronouncer:
    def __init__(self, errors: ErrorModel) -> None:
        self._errors = errors
        self._skeletons = Skeletons(errors)
        self._names = dict(line.split() for line in list_lines("terms-spoken"))
        self._letters = dict(line.split() for line in list_lines("terms-letters"))
        self.say = lru_cache(maxsize=1 << 15)(self._say)

    def _say(self, text: str) -> Spoken:
        pieces = _PIECE.findall(text.replace("#", "♯"))
        words = [word for piece in pieces for word in self._words(piece)]
        sound = "".join(map(self._sound, words))
        return Spoken(fold("".join(words)), sound, self._skeletons.outline(sound))

    def _words(self, piece: str) -> list[str]:
        if name := self._names.get(piece.lower()):
            return [name]
        if piece.isdigit() and piece.isascii():
            return [self._names[piece[0] + "0" * (piece[0] != "0")], self._names[piece[1]]]
        if piece.isupper() and not _VOWEL.search(piece):  # It is spelled out.
            return list(piece.lower())
        return [word_key(piece)] if piece[0].isalpha() else []

    def _sound(self, word: str) -> str:
        word = self._letters.get(word, word)
        tables, number = self._errors.tables, self._errors.numbers.get(word, 0)
        return tables.sounds[number] if 0 < number < len(tables.sounds) else tables.g2p.say(word)
