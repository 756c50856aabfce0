"""Spells a word with the endings -s, -ed, -ing and 's.

The usual spelling rules propose each form, and its frequency says whether it is in use.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from oracle_desktop.text.wordlists import list_lines, word_list

ENDINGS = ("s", "ed", "ing", "'s")

_IN_USE, _SURELY_IN_USE = 0.003, 1e-6
"""A form is offered from this share of its word's frequency, or from this frequency."""
_SHORT_SYLLABLE = re.compile(r"(?:qu|[^aeiou])[aeiou][^aeiouwxy]\Z")
_ONE_VOWEL = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiou]*")


class Inflection(NamedTuple):
    ending: str
    """One of `ENDINGS`."""
    word: str


@cache
def _irregular() -> dict[tuple[str, str], str]:
    rows = map(str.split, list_lines("predict-irregular"))
    return {(stem, ending): form for stem, ending, form in rows}


def _spellings(stem: str, ending: str) -> list[str]:
    """Return the ways that the rules allow to add `ending`, the likeliest first."""
    if irregular := _irregular().get((stem, ending)):
        return [irregular]
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return [stem[:-1] + ("ies" if ending == "s" else "ied")]
    if ending == "s":
        plural_in_es = re.search("(?:[sxzo]|[cs]h)$", stem)
        return [stem + "es"] * bool(plural_in_es) + [stem + "s"] * (not stem.endswith("s"))
    if stem.endswith("ie") and ending == "ing":
        return [stem[:-2] + "ying"]
    if stem.endswith("e"):
        keeps_e = ending == "ing" and stem.endswith(("ee", "oe", "ye"))
        return [(stem if keeps_e else stem[:-1]) + ending]
    if not _SHORT_SYLLABLE.search(stem):
        return [stem + ending]
    doubled = stem + stem[-1].replace("c", "k") + ending
    # A longer word doubles only if its last syllable is stressed: "admitted", but "visited".
    return [doubled] if _ONE_VOWEL.fullmatch(stem) else [stem + ending, doubled]


def inflections(key: str, frequency: Callable[[str], float], *, name: bool) -> list[Inflection]:
    """Return the forms of the word `key` that exist. A `name` has a possessive at least."""
    if not key.isalpha() or len(key) < 2 or key in word_list("predict-uninflected"):
        return []

    def is_word(form: str) -> bool:
        return frequency(form) > min(_IN_USE * frequency(key), _SURELY_IN_USE)

    forms = {ending: next(filter(is_word, _spellings(key, ending)), "") for ending in ENDINGS[:3]}
    if not (forms["ed"] and forms["ing"]):  # One alone is a chance likeness, as "ear" to "earring".
        forms["ed"] = forms["ing"] = ""
    if name or is_word(key + "'s") or (forms["s"] and not forms["ing"]):
        forms["'s"] = key + "'s"
    return [Inflection(ending, form) for ending, form in forms.items() if form and form != key]
