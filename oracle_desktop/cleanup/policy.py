"""The changes that are never made unasked, however likely they seem."""

import re

import numpy as np

from oracle_desktop.cleanup.passage import SHORTHAND, Passage
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.predict.spelling.error_model import LETTER_EDITS, SAME, SEEN
from oracle_desktop.predict.spelling.lexicon import DRUG, MEDICAL, NAME, REGIONAL, Lexicon
from oracle_desktop.text.tokens import DOT, NUMBER, fold

_BAR, _BAR_FOR_A_REAL_WORD, _BAR_FOR_A_TERM, _BAR_AMONG_TERMS = 0.5, 0.75, 0.8, 0.85
_EVERYDAY = 35
"""The SCOWL size of words that everyone knows."""

_NUMBERS = frozenset(
    """zero nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred thousand million billion trillion half quarter once twice thrice dozen double
    triple first second third fourth fifth sixth seventh eighth ninth tenth point percent""".split()
)
_UNITS = frozenset(
    """mg mcg ug ng g gm kg lb lbs oz ml mls mgs dl cc mm cm km mmol meq mmhg iu bpm kcal tsp tbsp
    gram milligram microgram nanogram kilogram kilo litre liter millilitre milliliter unit metre
    meter inch pound ounce degree minute hour day week month year hourly daily nightly weekly
    monthly yearly od bd bid tds tid qds qid qd qhs prn po iv im sc sl pr stat nocte mane""".split()
)
_NEGATIONS = frozenset(
    """no not never none nor neither nil non without cannot nothing nobody nowhere negative positive
    deny denies denied""".split()
)
_CONTRARIES = frozenset("left right he she his her him upper lower more less".split())
_TITLES = frozenset(
    "mr mrs ms miss mx dr doctor prof professor nurse sir saint st dear named".split()
)
_OPPOSITE_PREFIX = re.compile(
    "un|non|dis|in|im|ir|a(?=[a-z]{5})|anti|hyper|hypo|ab|ad|pre|post|intra|inter|extra"
)


def _is_critical(word: str) -> bool:
    stem = word.removesuffix("s")
    counted = word in _NUMBERS or stem in _NUMBERS or word in _UNITS or stem in _UNITS
    return counted or word in _NEGATIONS or word.endswith("n't")


def changes_a_fact(heard: str, meant: str) -> bool:
    """Say whether a number, unit, negation or side is at stake, beyond spaces and apostrophes."""
    if " " not in heard and fold(meant).replace(" ", "") == heard:
        return heard in _UNITS or (_is_critical(heard) and not heard.endswith("nt"))
    turned = not _CONTRARIES.isdisjoint(heard.split())
    return turned or any(map(_is_critical, f"{heard} {meant}".split()))


def _turns_around(heard: str, meant: str) -> bool:
    """Say whether one word has a prefix, such as un- or hypo-, that the other lacks."""
    heard, meant = heard.replace(" ", ""), meant.replace(" ", "")
    if heard.startswith("hyp") or meant.startswith("hyp"):
        return heard[:5] != meant[:5]
    for one, other in ((heard, meant), (meant, heard)):
        prefix = _OPPOSITE_PREFIX.match(one)
        if prefix and len(stem := one[prefix.end() :]) >= 4 and other.endswith(stem):
            rest = other.removesuffix(stem)
            if not rest or (_OPPOSITE_PREFIX.fullmatch(rest) and rest != prefix[0]):
                return True
    return False


def is_name(passage: Passage, place: int) -> bool:
    written = passage.written(place)
    if written[1:] != written[1:].lower() or (passage.flags[place] & NAME and len(written) > 3):
        return True
    capital = written[0].isupper() and fold(written) not in ("I", "Im", "Ive", "Id", "Ill")
    if capital and (passage.flags[place] & NAME or not passage.starts_sentence(place)):
        return True
    before = [key for key in passage.keys[max(0, place - 2) : place] if key != DOT]
    return bool(before) and before[-1] in _TITLES


def may_change_a_name(
    passage: Passage, place: int, new: np.ndarray, traits: np.ndarray, store: NgramStore
) -> bool:
    """Guard the names that no list has from the two ids `new`. Only a plain slip is undone."""
    word, (first, second) = passage.ids[place], new
    if traits[SAME] and not second:
        return False
    into_a_name = store.capitals[first] > 0.5 and len(store.vocabulary.keys[first]) > 3
    if not passage.capital[place]:
        return bool(into_a_name and traits[LETTER_EDITS] > 1)
    everyday = word >= FIRST_WORD and store.capitals[word] < 0.1
    return bool(into_a_name or not (everyday or (traits[SEEN] and traits[LETTER_EDITS] <= 2)))


def is_term(passage: Passage, place: int) -> bool:
    """Say whether a token is a medical term or a British spelling, and not a chance scrap."""
    scrap = len(passage.keys[place]) <= 3 and passage.suspect[place]
    return bool(passage.flags[place] & (MEDICAL | REGIONAL)) and not scrap


def is_protected(
    passage: Passage, place: int, span: int, meant: str, chance: float, lexicon: Lexicon
) -> bool:
    """Say whether putting `meant` for `span` tokens at `place` needs the user's consent."""
    heard = " ".join(passage.keys[place : place + span])
    if heard == "im" and (passage.starts_sentence(place) or passage.capital[place]):
        return passage.text[passage.ends[place] - 1] == "M"  # Elsewhere it may be "intramuscular".
    if changes_a_fact(heard, meant) or _turns_around(heard, meant):
        return True
    for spot in range(place, place + span):
        if is_term(passage, spot) or is_name(passage, spot):
            return True
        if passage.rarity[spot] > 50 and not passage.non_word[spot] and len(passage.keys[spot]) > 4:
            return True  # A rare word is rarely there by accident.
    previous = passage.keys[place - 1] if place else ""
    if (previous == NUMBER or previous in _NUMBERS) and len(heard) <= 5:
        return True  # It may be a unit that is not listed.
    # One medical term is often a letter away from another: dysphagia, dysphasia.
    rarity, flags = lexicon.look_up(meant.split())
    risky = (rarity > _EVERYDAY) | (chance < _BAR_FOR_A_TERM)
    return bool((flags & DRUG).any() or (flags[risky] & MEDICAL).any())


def bars(passage: Passage) -> np.ndarray:
    """Return, by token, the confidence needed to change it unasked.

    Among garble an odd word is garble too, and a likelier reading loses nothing. In sound text, or
    among clinical words, it is as often a term or a brand that no list has.
    """
    garble = passage.nearby(passage.suspect & ~passage.capital)
    written = passage.nearby(passage.capital) > 0
    shorthand = np.array([key in SHORTHAND for key in passage.keys])
    clinical = passage.nearby(shorthand | (passage.flags & MEDICAL > 0)) > 0
    garbled = ~written & (garble >= 1 + clinical)
    odd = np.where(clinical, _BAR_AMONG_TERMS, _BAR)
    return np.where(garbled, _BAR, np.where(passage.non_word, odd, _BAR_FOR_A_REAL_WORD))
