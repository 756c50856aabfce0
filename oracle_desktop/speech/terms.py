"""Favours the user's own terms while the decoder searches (contextual biasing).

A reading earns a bonus for each term in it. The bonus is lent letter by letter as the term is
spelled, so that the reading survives pruning, and is taken back if the word strays. The match is
a state machine in the manner of Aho and Corasick: its state is the longest run of the last words
that begins a term. Terms are matched on letters and digits alone, whatever their case.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from oracle_desktop.text.casing import capitalise

UsualForm = Callable[[str], str | None]
"""Gives the usual case of a lower-case word, as "Anna" for "anna", or None if it is unknown."""

BONUS = 12.0
"""Nats for a whole term of `_FULL_LENGTH` letters or more."""
ORDINARY_SHARE = 0.4
"""The share of the bonus for a term of ordinary words, which the model can spell unaided."""
_FREE_LENGTH, _FULL_LENGTH = 2, 8
"""A short term earns less, since it fits too many sounds. Up to the first, it earns nothing."""

AT_WORD_START = ""
_NO_MATCH = "#"
_RUN = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[^\W\d_])(?=\d)")
"""Where the model may part a term that the user writes as one word: Nova|Cart, B|12."""
_MARK_INSIDE = re.compile(r"[.,?!:;] ")


def letters_of(text: str) -> str:
    """Return the words of `text` in lower case, with one space between them and no marks."""
    return " ".join(_RUN.findall(text.lower().replace("’", "'")))


class Terms:
    """What the recogniser knows of words: the user's terms, and the vocabulary."""

    def __init__(self, written: Iterable[str], usual_form: UsualForm) -> None:
        self._usual_form = usual_form
        self._written: dict[str, str] = {}
        """Each form in which the model may write a term, and the user's spelling of it."""
        self._worth: dict[str, float] = {}
        self._loans = {AT_WORD_START: 0.0}
        """Every beginning of a form, and what has been lent by then."""
        for term in written:
            for form in (letters_of(_JOINT.sub(" ", term)), letters_of(term)):
                if len(form) > _FREE_LENGTH:
                    self._add(form, term)
        self._most_words = max((form.count(" ") + 1 for form in self._written), default=0)
        self._words = {word for form in self._written for word in form.split()}
        self.advance = lru_cache(maxsize=1 << 16)(self._advance)

    def _add(self, form: str, term: str) -> None:
        self._written[form] = term
        worth = BONUS * min((len(form) - _FREE_LENGTH) / (_FULL_LENGTH - _FREE_LENGTH), 1)
        # A figure is never made likelier: "Insulin 20" must not pull "insulin 12" its way.
        if any(letter.isdigit() for letter in form):
            worth = 0.0
        elif self.is_ordinary(form):
            worth *= ORDINARY_SHARE
        for whole in (form, f"{form}'s"):
            self._worth[whole] = worth
            for length in range(1, len(whole) + 1):
                lent = worth * min(length / len(form), 1) if length > 1 else 0.0
                self._loans[whole[:length]] = max(lent, self.loan(whole[:length]))

    def is_ordinary(self, text: str) -> bool:
        """Say whether every word of `text` is known, and usually written in lower case."""
        return all(self._usual_form(word) == word for word in letters_of(text).split())

    def is_known(self, text: str) -> bool:
        """Say whether every word of `text` is in the vocabulary or in a term, or is a figure."""
        stems = (word.removesuffix("'s") for word in letters_of(text).split())
        return all(
            stem in self._words or stem[0].isdigit() or self._usual_form(stem) for stem in stems
        )

    def loan(self, match: str) -> float:
        return self._loans.get(match, 0.0)

    def _advance(self, match: str, piece: str) -> tuple[str, float]:
        """Read `piece`. Return the new state, and the bonus of any term that it closed."""
        earned = 0.0
        for letter in piece.lower():
            if not (letter.isalnum() or letter == "'"):
                if match[-1:] in ("", " "):
                    continue
                letter = " "
                earned += max(self._worth.get(tail, 0.0) for tail in _tails(match))
            match = next(
                (tail for tail in _tails(match + letter) if tail in self._loans), _NO_MATCH
            )
        return match, earned

    def respellings(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Yield the first and the end of each run of `words` that is a term, and its spelling."""
        taken = 0
        for first in range(len(words)):
            for end in range(min(first + self._most_words, len(words)), first, -1):
                if first >= taken and (spelling := self._spelling(" ".join(words[first:end]))):
                    yield first, end, spelling
                    taken = end

    def _spelling(self, heard: str) -> str | None:
        form = letters_of(heard)
        stem = form if form in self._written else form.removesuffix("'s")
        term = self._written.get(stem)
        if term is None or _MARK_INSIDE.search(heard) or not heard[:1].isalnum():
            return None
        if stem == letters_of(term) and self.is_ordinary(stem):
            return None  # With "Will" or ".NET" among the terms, "will" and "net" are still words.
        spelling = term + form[len(stem) :]
        return capitalise(spelling) if heard[0].isupper() else spelling


def _tails(match: str) -> Iterator[str]:
    """Yield `match`, and then what is left of it as each word is dropped from its start."""
    yield match
    while " " in match:
        yield (match := match.partition(" ")[2])
