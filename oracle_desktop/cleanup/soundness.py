"""How sure the error model must be to change a word, given the text around it.

Among garble an odd word is garble too, and a likelier reading loses nothing. In sound text it is
as often jargon, a brand or slang that no dictionary has, and a real word is nearly always right.
So three things bear on the bar: how much of the text is garbled, whether the word recurs, and
whether it is in use in English at large.
"""

import re
from collections import Counter
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.guards import Change
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.lexicon import ABSENT, MEDICAL
from oracle_desktop.text.tokens import WORD
from oracle_desktop.text.wordlists import word_list


class Bars(NamedTuple):
    """The confidence that a change needs, by what was heard."""

    doubling: float
    """A non-word whose correction only `Change.doubles_a_consonant`. Jargon is seldom so near."""
    misspelling: float
    """Another non-word that `Change.is_a_misspelling`."""
    other_non_word: float
    apostrophe: float
    """A real word that only gains or loses an apostrophe or a space: "its", "my self"."""
    real_word: float
    real_word_in_context: float
    """One whose sentence the context model read. It is less often misled by an unusual phrase."""


IN_GARBLE = Bars(0.3, 0.3, 0.3, 0.5, 0.5, 0.5)
"""A non-word among garble is wrong as it stands, so even a guess that often misses is a gain."""
IN_LOWER_CASE = Bars(0.35, 0.5, 0.5, 0.6, 0.85, 0.8)
"""Text with no capitals is mostly a recogniser's raw output."""
IN_WRITING = Bars(0.35, 0.7, 0.85, 0.6, 0.92, 0.85)
IN_SOUND_WRITING = Bars(0.5, 0.9, 0.9, 0.85, 0.97, 0.97)
_AMONG_TERMS, _AMONG_GARBLED_TERMS = 0.85, 0.45
"""The least bar for a non-word among clinical words, where it is often a brand."""
_BAR_FOR_A_COMPOUND = 0.9
_BAR_IF_IT_RECURS = IN_SOUND_WRITING.real_word
"""A known mistake that recurs may be a real word too: "carrer" is Catalan for a street."""

_FRAGMENT = 3
"""This many words are too few to show that a text has no capitals."""
_EVERYDAY, _LARGE_DICTIONARY = 35, 70
"""SCOWL sizes."""
_ALIEN = 3
"""This many non-words with no common English word among them may be another language."""
_SHORT = 6
"""Garble of up to this many letters is often in a large dictionary by chance."""
_LONG, _SOUND = 100, 0.004
"""Writing is sound if it has this many words, of which a smaller share than this is garble."""
_KNOWN, _IN_USE, _COMMON = 1.3, 2.0, 2.7
"""Zipf values."""
_MISSPELLING_GAP = 1.7
"""A misspelling's Zipf value is at least this far below its word's."""
_IN_USE_REASON = "The word is in use, though few dictionaries have it."
_SENTENCE = re.compile(r"[^\s.?!][^.?!\r\n]*")
_DRAWN_OUT_OR_ELIDED = re.compile(r"([a-z])\1\1$|([aeiou])\2\2\2|[a-z]'(?:d|st|r|n)$|'.+'")


class Bar(NamedTuple):
    confidence: float
    reason: str = ""
    """What the user is told of a correction that falls short."""


class Surroundings(NamedTuple):
    """Each is true or false for each token of a passage, but for the last."""

    garbled: np.ndarray
    lower_case: np.ndarray
    clinical: np.ndarray
    alien: np.ndarray
    """Whether there are several non-words around, and not one common English word."""
    sound: bool


class Soundness:
    """Sets the bars for one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._surroundings = lru_cache(maxsize=1)(_surroundings)

    def bar(self, change: Change) -> Bar:
        passage, place = change.passage, change.places[0]
        around = self._surroundings(passage)
        non_word = passage.non_word[change.places].any()
        garbled = around.garbled[place]
        if reason := self._why_it_may_be_right(change, garbled):
            return Bar(inf, reason)
        if garbled:
            bars = IN_GARBLE
        elif around.sound:
            bars = IN_SOUND_WRITING
        else:
            bars = IN_LOWER_CASE if around.lower_case[place] else IN_WRITING
        if not non_word:
            if change.keeps_the_letters:
                return Bar(bars.apostrophe)
            return Bar(bars.real_word_in_context if change.proposal.in_context else bars.real_word)
        if change.doubles_a_consonant:
            bar = bars.doubling
        elif change.keeps_the_letters or (len(change.heard) == 1 and change.is_a_misspelling):
            bar = bars.misspelling
        else:
            bar = bars.other_non_word
        if around.clinical[place]:
            bar = max(bar, _AMONG_GARBLED_TERMS if garbled else _AMONG_TERMS)
        return Bar(bar)

    def _why_it_may_be_right(self, change: Change, garbled: bool) -> str:
        if self._surroundings(change.passage).alien[change.places[0]]:
            return "The text may be in another language."
        if not garbled and _may_be_a_compound(change):
            return "It may be written as one word."
        if len(change.heard) > 1 or change.keeps_the_letters:
            return ""
        if not garbled and _is_informal(change):
            return "It may be spelled so on purpose."
        passage, place = change.passage, change.places[0]
        # The builder keeps slips out of the n-gram table, so what is there is jargon: "gaap".
        jargon = passage.rarity[place] > _LARGE_DICTIONARY and passage.ids[place] >= FIRST_WORD
        if jargon and (not garbled or _is_in_use(change, garbled)):
            return _IN_USE_REASON
        attested = change.proposal.attested
        plain_mistake = attested and (garbled or change.proposal.confidence >= _BAR_IF_IT_RECURS)
        if plain_mistake or not passage.suspect[place]:
            return ""
        # The same slip is sooner made twice in garble, or by someone who spells by ear.
        if self._uses[change.heard[0]] > (2 if garbled or change.is_a_misspelling else 1):
            return "The text uses this word more than once."
        return _IN_USE_REASON if not attested and _is_in_use(change, garbled) else ""

    @cached_property
    def _uses(self) -> Counter[str]:
        """Count the text's words. A sentence that is repeated whole says nothing new."""
        sentences = set(_SENTENCE.findall(self._text.lower().replace("’", "'")))
        return Counter(word for sentence in sentences for word in WORD.findall(sentence))


def _surroundings(passage: Passage) -> Surroundings:
    plausible = (passage.zipf >= _IN_USE) | ((passage.rarity < ABSENT) & (passage.lengths > _SHORT))
    garble = passage.suspect & ~passage.capital & ~plausible
    cased = passage.nearby(passage.capital) > 0
    # It takes two everyday medical words ("throat"), or one that only clinicians use.
    medical = passage.flags & MEDICAL > 0
    specialist = medical & (passage.rarity > _EVERYDAY) & (passage.lengths > 3)
    clinical = (passage.nearby(medical) > 1) | (passage.nearby(specialist | passage.shorthand) > 0)
    garbled = ~cased & (passage.nearby(garble) >= 1 + clinical)
    lower_case = ~cased & (passage.nearby(passage.open) >= _FRAGMENT)
    words = np.count_nonzero(passage.open)
    sound = words >= _LONG and np.count_nonzero(garble & passage.non_word) - 1 < _SOUND * words
    common = word_list("prose-english")
    english = np.array([len(key) > 2 and key in common for key in passage.keys])
    alien = (passage.nearby(english) == 0) & (passage.nearby(passage.non_word) >= _ALIEN)
    return Surroundings(garbled, lower_case, clinical, alien, bool(sound))


def _is_informal(change: Change) -> bool:
    """Say whether the word is like "thru", "goin", "sooo", "remov'd" or "we'd've"."""
    [heard] = change.heard
    drops_a_g = heard.endswith("in") and change.models.store.vocabulary.is_known(heard + "g")
    return (
        heard in word_list("cleanup-informal")
        or drops_a_g
        or bool(_DRAWN_OUT_OR_ELIDED.search(heard))
    )


def _may_be_a_compound(change: Change) -> bool:
    """Say whether a word to be split is like "oncall" or "flowthrough", and not "andthen"."""
    if len(change.meant) == 1 or not change.is_respacing or change.proposal.attested:
        return False
    common, particles = word_list("prose-english"), word_list("cleanup-particles")
    has_a_small_word = any(word in common and len(word) <= 4 for word in change.meant)
    if has_a_small_word and particles.isdisjoint(change.meant):
        return False
    known = change.passage.zipf[change.places[0]] >= _KNOWN
    return bool(known or change.proposal.confidence < _BAR_FOR_A_COMPOUND)


def _is_in_use(change: Change, garbled: bool) -> bool:
    """Say whether a rare or unlisted word is too well known to be a mere mistake."""
    [heard], meant = change.heard, " ".join(change.meant)
    place = change.places[0]
    zipf, rarity = change.passage.zipf[place], change.passage.rarity[place]
    gap = change.models.lexicon.entries(change.meant).zipf.min() - zipf
    if garbled:
        return bool(zipf >= _COMMON and gap < _MISSPELLING_GAP)
    if zipf >= _KNOWN and gap < _MISSPELLING_GAP:
        return True
    if change.is_a_misspelling:
        return False
    # A slip of the hand drops a letter. Another letter in its place is more often another word.
    dropped_a_letter = len(meant) == len(heard) + 1
    return bool(rarity < ABSENT or zipf >= (_COMMON if dropped_a_letter else _KNOWN))
