"""Tells whether a sentence is in a language other than English.

Only positive evidence counts: the commonest words of another language, or letters that English
lacks. Unknown words are none, so garbled English and clinical shorthand remain English.
"""

import re
from collections import defaultdict
from functools import cache

from oracle_desktop.text.wordlists import list_lines, word_list

SENTENCE = re.compile(r"[^\s.?!:;\"“”«»()][^\r\n.?!:;\"“”«»()]*")
"""A sentence, or a quotation or bracket within one, which may have a language of its own."""

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_ENOUGH = 2
"""The fewest different words that must point to one language."""
_SHARE = 0.2
"""The least share of a sentence's words that must point to it."""


@cache
def _languages_of() -> dict[str, list[str]]:
    """Return, for each common word of another language, the languages that have it."""
    languages: dict[str, list[str]] = {}
    for line in list_lines("prose-foreign"):
        language, *words = line.split()
        for word in words:
            languages.setdefault(word, []).append(language)
    return languages


def is_foreign(sentence: str) -> bool:
    words = set(_WORD.findall(sentence.lower().replace("’", "'")))
    languages, common = _languages_of(), word_list("prose-english")
    listed = words & languages.keys()
    if len(listed) < _ENOUGH and sentence.isascii():
        return False
    # A word that English shares ("a", "in", "was") speaks for neither side.
    english = len((words & common) - listed)
    votes: defaultdict[str, float] = defaultdict(float)
    for word in listed - common:
        for language in languages[word]:
            # Two letters are also what is left of a garbled word, or shorthand: "po od".
            votes[language] += 1 if len(word) > 2 or not word.isascii() else 0.5
    accented = sum(
        not word.isascii() for word in set(_WORD.findall(sentence)) - listed if not word.istitle()
    )
    evidence = max(votes.values(), default=0) + accented
    return evidence >= max(_ENOUGH, _SHARE * len(words)) and evidence > 2 * english
