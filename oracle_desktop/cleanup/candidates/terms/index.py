"""Finds the terms that sound roughly like what was heard.

As in SymSpell, each term is filed under its outline of sounds and under every way to drop one
sound from that. Two outlines that are one edit apart then share an entry. A long term is filed
by its consonants too, since the vowels of a name are hard to guess.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extract

from oracle_desktop.cleanup.candidates.terms.skeletons import VOWEL
from oracle_desktop.cleanup.candidates.terms.speaking import Spoken

_TELLING = 4
"""So many consonants are enough to find a term by."""
_LONGER = 2
"""How many more sounds than the longest term a run may have."""


class Term(NamedTuple):
    form: str
    spoken: Spoken
    rivals: float
    """How many terms are as likely as this one. Its prior chance is 1 over this."""
    is_drug: bool = False


class TermIndex:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms = list(terms)
        self._spellings = [term.spoken.letters for term in self._terms]
        self._longest = max((len(term.spoken.outline) for term in self._terms), default=0)
        filed = defaultdict(list)
        for term in self._terms:
            for entry in set(_entries(term.spoken)):
                filed[entry].append(term)
        self._filed = dict(filed)

    def with_consonants_of(self, outline: str) -> list[Term]:
        """Return the long terms that have these consonants, or one more. It is the quickest."""
        return self._filed.get(outline.replace(VOWEL, ""), [])

    def sounding_like(self, heard: Spoken) -> list[Term]:
        if len(heard.outline) > self._longest + _LONGER:
            return []
        found = filter(None, map(self._filed.get, _entries(heard)))
        return [term for terms in found for term in terms]

    def spelled_like(self, heard: Spoken) -> list[Term]:
        """Return the terms that are nearest by their letters, which takes trying them all."""
        found = extract(heard.letters, self._spellings, scorer=ratio, limit=3, score_cutoff=55)
        return [self._terms[place] for _, _, place in found]


def _entries(spoken: Spoken) -> list[str]:
    outline, consonants = spoken.outline, spoken.outline.replace(VOWEL, "")
    entries = [spoken.letters, outline, *_less_one(outline)]
    if len(consonants) >= _TELLING:
        entries.append(consonants)
    if len(consonants) > _TELLING + 1:
        entries += _less_one(consonants)
    return entries


def _less_one(sounds: str) -> list[str]:
    return [sounds[:place] + sounds[place + 1 :] for place in range(len(sounds))]
