"""Finds the sentences that are in a language other than English.

Each common word of a language is a vote for it, and so is a word with letters that English lacks.
Common English words vote against. Unknown words have no vote, so garbled English and clinical
shorthand remain English.
"""

import re
from collections import defaultdict
from enum import Enum, auto
from functools import cache
from itertools import groupby

from oracle_desktop.text.wordlists import list_lines, word_list

_SENTENCE = re.compile(r"[^\s.?!:;\"“”«»()][^\r\n.?!:;\"“”«»()]*")
"""A sentence, or a quotation or bracket within one, which may have a language of its own."""
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH, _SHARE = 2, 0.2
"""The fewest votes for a language, and the least share of a sentence's words."""
_OUTNUMBER = 3


class _Verdict(Enum):
    ENGLISH = auto()
    UNSURE = auto()
    """It is foreign if the sentence next to it is."""
    FOREIGN = auto()


def foreign_sentences(text: str) -> list[tuple[int, int]]:
    judged = ((match.span(), _judge(match[0])) for match in _SENTENCE.finditer(text))
    found: list[tuple[int, int]] = []
    for english, group in groupby(judged, lambda sentence: sentence[1] is _Verdict.ENGLISH):
        if not english:
            spans, verdicts = zip(*group, strict=True)
            found += spans if _Verdict.FOREIGN in verdicts else ()
    return found


def may_be_foreign(word: str) -> bool:
    """Say whether adding `word` to a sentence could make it seem less English."""
    key = word.lower()
    return not key.isascii() or (key in _foreign_words() and key not in word_list("prose-english"))


@cache
def _common_words() -> dict[str, set[str]]:
    """Return the common words of each other language."""
    common = defaultdict(set)
    for line in list_lines("prose-foreign") + list_lines("prose-foreign-more"):
        language, *words = line.split()
        common[language].update(words)
    return dict(common)


@cache
def _foreign_words() -> set[str]:
    return set().union(*_common_words().values())


def _judge(sentence: str) -> _Verdict:
    words = set(_WORD.findall(sentence.lower()))
    english = words & word_list("prose-english")
    foreign = (words & _foreign_words()) - english
    if not foreign and sentence.isascii():
        return _Verdict.ENGLISH
    votes: defaultdict[str, float] = defaultdict(float)
    for language, common in _common_words().items():
        for word in foreign & common:
            # Two letters are also what is left of a garbled word.
            votes[language] += 1 if len(word) > 2 or not word.isascii() else 0.5
    if not sentence.isascii():
        # A word with a capital may be a name in an English sentence.
        odd = {word for word in _WORD.findall(sentence) if not (word.isascii() or word.istitle())}
        accented = len(odd - _foreign_words())
        votes = defaultdict(float, {one: votes[one] + accented for one in [*votes, ""]})
    language = max(votes, key=votes.__getitem__, default="")
    # A word that the language shares with English ("a", "in", "was") speaks for neither.
    against = len(english.difference(_common_words().get(language, ())))
    if (
        votes[language] >= max(_ENOUGH, _SHARE * len(words))
        and votes[language] > _OUTNUMBER * against
    ):
        return _Verdict.FOREIGN
    return _Verdict.UNSURE if votes[language] and not against else _Verdict.ENGLISH
