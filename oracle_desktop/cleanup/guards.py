"""The changes of words that are never made unasked, however likely they seem.

A guard looks at the words heard and the words meant. They are fixed rules, so no training can
weaken them. `GUARDS` lists each with the reason that the user is given.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz.distance import OSA

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.lexicon import ABSENT, DRUG, MEDICAL, NAME, REGIONAL
from oracle_desktop.text.tokens import DOT, NUMBER, fold, is_word, tokenize
from oracle_desktop.text.variants import AMERICAN, are_variants, respell
from oracle_desktop.text.wordlists import word_list

_EVERYDAY, _UNCOMMON, _LISTED_WITH_CARE = 35, 50, 70
"""SCOWL sizes: of the words that everyone knows, and of a small and a large dictionary."""
_BAR_FOR_AN_EVERYDAY_TERM = 0.8
_LONGEST_UNIT = 5
_DOUBLED = re.compile(r"([^aeiou])\1")
_OPPOSITE_PREFIX = re.compile(
    "un|non|dis|in|im|ir|a(?=[a-z]{5})|anti|hyper|hypo|ab|ad|pre|post|intra|inter|extra"
)


@dataclass
class Change:
    """A proposal's first alternative, beside the tokens that it would replace."""

    proposal: Proposal
    passage: Passage
    places: range
    heard: list[str]
    meant: list[str]
    """Both are keys of words, and numbers as they are written."""
    models: CleanupModels

    @classmethod
    def of(cls, proposal: Proposal, passage: Passage, models: CleanupModels) -> "Change":
        heard = _words(passage.text[proposal.start : proposal.end])
        places = passage.places(proposal.start, proposal.end)
        return cls(proposal, passage, places, heard, _words(proposal.alternatives[0]), models)

    @property
    def is_respacing(self) -> bool:
        """Whether one word only gains spaces or apostrophes: "didnt", "noone"."""
        return self.heard == [fold("".join(self.meant))]

    @property
    def keeps_the_letters(self) -> bool:
        """Whether nothing changes but spaces and apostrophes."""
        return fold("".join(self.heard)) == fold("".join(self.meant))

    @property
    def doubles_a_consonant(self) -> bool:
        """Whether a consonant is only doubled or made single: "leter", "watter"."""
        heard, meant = " ".join(self.heard), " ".join(self.meant)
        return _DOUBLED.sub(r"\1", heard) == _DOUBLED.sub(r"\1", meant)

    @property
    def is_a_misspelling(self) -> bool:
        """Whether what was heard has the sound or the letters meant, or is a known mistake."""
        heard, meant = (fold("".join(words)) for words in (self.heard, self.meant))
        same_letters = sorted(heard) == sorted(meant) or _undoubled(heard) == _undoubled(meant)
        return same_letters or self.proposal.homophone or self.proposal.attested

    @property
    def is_the_users(self) -> bool:
        """Whether the words meant come from the user's profile, and are no guess of a model."""
        return self.proposal.source in (Source.HISTORY, Source.OWN_TERM)

    def alters(self, is_critical: Callable[[str], bool]) -> bool:
        """Say whether a critical word is lost, gained or moved. Respacing gains none."""
        heard, meant = (list(filter(is_critical, words)) for words in (self.heard, self.meant))
        return bool(heard) if self.is_respacing else heard != meant


def _words(text: str) -> list[str]:
    tokens = (token for token in tokenize(text) if is_word(token[2]) or token[2] == NUMBER)
    return [text[start:end] if key == NUMBER else key for start, end, key in tokens] or [""]


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def is_listed(word: str, name: str) -> bool:
    """Say whether a word, or its singular, is in one of cleanup's word lists."""
    words = word_list(f"cleanup-{name}")
    return word in words or word.removesuffix("s") in words


def is_name(passage: Passage, place: int) -> bool:
    written = passage.written(place)
    if written[1:] != written[1:].lower() or (passage.flags[place] & NAME and len(written) > 3):
        return True
    capital = written[0].isupper() and fold(written) not in ("I", "Im", "Ive", "Id", "Ill")
    if capital and (passage.flags[place] & NAME or not passage.starts_sentence(place)):
        return True
    before = [key for key in passage.keys[max(0, place - 2) : place] if key != DOT]
    return bool(before) and before[-1] in word_list("cleanup-titles")


def _is_number(key: str) -> bool:
    return key == NUMBER or key[:1].isdigit() or is_listed(key, "numbers")


def _is_the_pronoun(change: Change) -> bool:
    """Say whether "im" opens a sentence or is "Im". Elsewhere it may be "intramuscular"."""
    passage, place = change.passage, change.places[0]
    written = passage.written(place)
    return written == "Im" or (written == "im" and passage.starts_sentence(place))


def changes_a_quantity(change: Change) -> bool:
    if change.heard == ["im"] and _is_the_pronoun(change):
        return False
    place = change.places[0]
    # A short word after a number may be a unit that is not listed.
    counted = place > 0 and _is_number(change.passage.keys[place - 1])
    if counted and len(" ".join(change.heard)) <= _LONGEST_UNIT:
        return True
    return change.alters(lambda word: _is_number(word) or is_listed(word, "units"))


def changes_a_negation(change: Change) -> bool:
    negations = word_list("cleanup-negations")
    return change.alters(lambda word: word in negations or word.endswith("n't"))


def changes_a_side(change: Change) -> bool:
    return change.alters(word_list("cleanup-contraries").__contains__)


def changes_a_prefix(change: Change) -> bool:
    """Say whether one word has a prefix, such as un- or hypo-, that the other lacks."""
    heard, meant = "".join(change.heard), "".join(change.meant)
    if any(word.startswith(("hyper", "hypo")) for word in (heard, meant)):
        return True  # Speech seldom tells the two apart.
    if change.doubles_a_consonant:
        return False  # "adress" is no opposite of "address".
    for one, other in ((heard, meant), (meant, heard)):
        prefix = _OPPOSITE_PREFIX.match(one)
        if prefix and len(stem := one[prefix.end() :]) >= 4 and other.endswith(stem):
            rest = other.removesuffix(stem)
            if not rest or (_OPPOSITE_PREFIX.fullmatch(rest) and rest != prefix[0]):
                return True
    return False


def _heard_has(change: Change, flag: int) -> bool:
    """Say whether a word heard has a flag, and is not a scrap that has it by chance."""
    passage = change.passage
    return any(
        passage.flags[place] & flag and (len(passage.keys[place]) > 3 or not passage.suspect[place])
        for place in change.places
    )


def changes_a_medical_term(change: Change) -> bool:
    """One medical term is often a letter away from another: dysphagia, dysphasia."""
    rarity, flags = change.models.lexicon.look_up(
        [respell(word, AMERICAN) for word in change.meant]
    )
    if (flags & DRUG).any():
        return True
    if change.proposal.source is Source.OWN_TERM and len(change.heard) > 1:
        return _heard_has(change, DRUG)
    risky = (rarity > _EVERYDAY) | (change.proposal.confidence < _BAR_FOR_AN_EVERYDAY_TERM)
    guessed = not change.is_the_users and bool((flags[risky] & MEDICAL).any())
    return guessed or _heard_has(change, MEDICAL)


def changes_a_regional_spelling(change: Change) -> bool:
    respelled = any(map(are_variants, change.heard, change.meant))
    return not change.is_the_users and (respelled or _heard_has(change, REGIONAL))


def changes_a_name(change: Change) -> bool:
    passage, place, store = change.passage, change.places[0], change.models.store
    contraction = change.is_respacing and change.meant[0].endswith("n't")
    if contraction or change.proposal.source is Source.OWN_TERM:
        return False
    if change.proposal.source is Source.HISTORY:
        return any(is_name(passage, spot) and not passage.non_word[spot] for spot in change.places)
    if any(is_name(passage, spot) for spot in change.places):
        return True
    if len(change.meant) == 1 and change.keeps_the_letters:
        return False
    # No list has every name, so with a capital on either side only a plain slip is undone.
    edits = OSA.distance(" ".join(change.heard), " ".join(change.meant))
    old, new = passage.ids[place], store.vocabulary.ids.get(change.meant[0], UNKNOWN_ID)
    known = new < store.vocabulary.size
    into_a_name = known and store.capitals[new] > 0.5 and len(change.meant[0]) > 3
    if not passage.capital[place]:
        return bool(into_a_name and edits > 1)
    everyday = old >= FIRST_WORD and store.capitals[old] < 0.1
    return bool(into_a_name or not (everyday or (change.proposal.attested and edits <= 2)))


def changes_a_rare_word(change: Change) -> bool:
    """A rare word of some length is seldom there by accident.

    The largest dictionaries also list misspellings, such as "accomodate".
    """
    passage, largest = change.passage, _LISTED_WITH_CARE if change.is_a_misspelling else ABSENT
    return not change.is_the_users and any(
        _UNCOMMON < passage.rarity[place] <= largest
        and passage.open[place]
        and not passage.non_word[place]
        and len(passage.keys[place]) > 4
        for place in change.places
    )


GUARDS: dict[Callable[[Change], bool], str] = {
    changes_a_quantity: "It would change a number or a unit.",
    changes_a_negation: "It would change a negation.",
    changes_a_side: "It would change a side, a direction or who is meant.",
    changes_a_prefix: "It could turn the meaning round.",
    changes_a_medical_term: "It involves a medical term or a drug.",
    changes_a_regional_spelling: "The spelling is right in another country.",
    changes_a_name: "It may be a name.",
    changes_a_rare_word: "The word is rare, but it is in the dictionary.",
}
