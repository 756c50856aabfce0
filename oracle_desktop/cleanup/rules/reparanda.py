"""Finds the reparandum: the words that a speaker's repair replaces.

A repair begins as its reparandum did, with the same words ("to Anna", "to Tom") or with a word of
the same kind ("Monday", "Tuesday"). The start that agrees with it for longest is taken.
"""

import re

from oracle_desktop.cleanup.rules.numerals import is_number
from oracle_desktop.cleanup.rules.wording import (
    REACH,
    SPACES,
    Wording,
    after,
    before,
    opens_sentence,
)
from oracle_desktop.neural.punctuation import TAGGED_WORD
from oracle_desktop.text.wordlists import word_list

SIGNS = "$£€#"
_LONGEST = 6
_SHORT_REPAIR = re.compile(r"[\w'’-]+(?: [\w'’-]+){0,2}(?=[.;]|[ \t]*$)", re.MULTILINE)
_NUMBER, _NAME = "number", "name"
_LISTED_KINDS = ("rules-days", "rules-months", "rules-sides")

Word = re.Match[str]


class Reparanda:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def starts(self, phrase: re.Match[str], floor: int, *, strong: bool) -> list[int]:
        """Return where the reparandum before an editing `phrase` may begin, the likeliest first.

        A phrase that is not `strong` has other uses, so its repair must be a close match.
        """
        text, (start, end) = phrase.string, phrase.span()
        left, right = before(text, start).rstrip(SPACES), after(text, end).partition("\n")[0]
        if left.endswith(("?", "\n")) or not right.lstrip(SIGNS)[:1].isalnum():
            return []
        said = _last_clause(list(TAGGED_WORD.finditer(text, max(floor, start - REACH), start)))
        repair = list(TAGGED_WORD.finditer(text, end, end + len(right)))
        fits = [
            (self._agreement(said[first:], repair, strong), first) for first in range(len(said))
        ]
        agreement, first = max(fits, default=(0, 0))
        if agreement:
            kind = self._kind(said[first])
            while first and kind in (_NUMBER, _NAME) and self._kind(said[first - 1]) == kind:
                first -= 1  # "twenty five", "Anna Smith"
            return [said[first].start()]
        short = _SHORT_REPAIR.match(right)
        if strong and short and left.endswith(",") and phrase[0].rstrip().endswith(","):
            length = len(short[0].split())  # "some apples, no wait, pears."
            guesses = (length, length + 1, length - 1) if len(said) > length else ()
            return [said[-guess].start() for guess in guesses if guess]
        return []

    def _agreement(self, said: list[Word], repair: list[Word], strong: bool) -> int:
        """Count the words that both begin with, and one more if the next are of one kind."""
        pairs = enumerate(zip(said, repair, strict=False))
        shared = next((place for place, (a, b) in pairs if a[0].lower() != b[0].lower()), None)
        if shared is None:
            return 0
        kind = self._kind(said[shared])
        if not kind or kind != self._kind(repair[shared]):
            return shared * strong
        if strong:
            return shared + 1
        old, new = (
            [word[0].lower() for word in words[shared:] if self._kind(word) != kind]
            for words in (said, repair)
        )
        return (shared + 1) * ((kind != _NAME or shared > 0) and old == new[: len(old)])

    def _kind(self, word: Word) -> str:
        """Name the class of words that may stand for this one, if it has any."""
        key = word[0].lower()
        if is_number(key):
            return _NUMBER
        if listed := next((name for name in _LISTED_KINDS if key in word_list(name)), ""):
            return listed
        if not word[0][0].isupper() or key in word_list("rules-stutters"):
            return ""
        opens = opens_sentence(before(word.string, word.start()))
        return "" if opens and self._wording.inside_a_sentence(word[0]) == key else _NAME


def _last_clause(words: list[Word]) -> list[Word]:
    first = len(words) - 1
    while first > max(0, len(words) - _LONGEST):
        between = words[first].string[words[first - 1].end() : words[first].start()]
        if between.strip(SPACES + SIGNS + "-%"):
            break
        first -= 1
    return words[first:]
