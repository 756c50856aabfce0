"""A stretch of text as cleanup sees it: its tokens, and what is known of each."""

import re
from collections.abc import Container, Iterator, Sequence

import numpy as np

from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID, NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.lexicon import ABSENT, MEDICAL, NAME, REGIONAL, Lexicon
from oracle_desktop.text.prose import Stretch
from oracle_desktop.text.tokens import is_word, starts_sentence, tokenize
from oracle_desktop.text.wordlists import word_list

GAP = re.compile(
    r"[\[(<](?:inaudible|unclear|unintelligible|indistinct|unk)\b[^\])>\n]{0,24}[\])>]|(?<!\w)_{3,12}(?!\w)",
    re.IGNORECASE,
)
_NOT_A_PLAIN_WORD = re.compile(r"(?<!\S)(?=\S*?(?:[\d@#_\\=&]|\w\.\w|/\S*/))\S+")
"""Letters that are joined to digits or symbols, as in "5mg" and "R&D", are not for correcting."""
_SELDOM = 3e-6
_LONGEST_RUN = 400
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN},}}")
_PIECE, _OVERLAP = 6000, 240
_SPACE = re.compile(r"\s")
_NEARBY = 20
MARGIN = 5
"""Tokens of padding on each side of `Passage.padded`."""


class Passage:
    def __init__(
        self,
        text: str,
        store: NgramStore,
        lexicon: Lexicon,
        own: Container[str] = (),
        skipped: Sequence[Stretch] = (),
    ) -> None:
        """The user's `own` words are taken to be right, and what is `skipped` is not prose."""
        self.text = text
        # A gap stands in the sentence as one unknown word, and so does an endless run.
        prose = GAP.sub(_stand_in, _LONG_RUN.sub(lambda run: "0" * len(run[0]), text))
        tokens = list(tokenize(prose))
        self.starts = [token[0] for token in tokens]
        self.ends = [token[1] for token in tokens]
        self.keys = keys = [token[2] for token in tokens]
        size, known = store.vocabulary.size, store.vocabulary.ids.get
        ids = np.array([known(key, size) for key in keys], np.int64)
        self.ids = np.where(ids < size, ids, UNKNOWN_ID)
        self.rarity, self.flags = lexicon.look_up(keys)

        shorthand = word_list("cleanup-shorthand")
        self.shorthand = np.array([key in shorthand for key in keys], bool)
        self.open = ~self.shorthand & np.array(
            [is_word(key) and key.isascii() and not _is_own(key, own) for key in keys], bool
        )
        """Whether each token is a word that cleanup may look at."""
        starts = np.array(self.starts, np.int64)
        closed = [(start, end) for start, end, _ in skipped]
        for span in closed + [match.span() for match in _NOT_A_PLAIN_WORD.finditer(prose)]:
            self.open[slice(*starts.searchsorted(span))] = False
        self.gaps: dict[int, tuple[int, int]] = {}
        for match in GAP.finditer(text):
            place = int(starts.searchsorted(match.start()))
            if self.starts[place : place + 1] == [match.start()]:
                self.gaps[place] = match.span()
                self.open[place], self.ids[place] = False, UNKNOWN_ID

        lengths = np.array(self.ends, np.int64) - starts
        self.frequency = store.frequency.take(self.ids) * (self.ids != UNKNOWN_ID)
        special = self.flags & (MEDICAL | REGIONAL | NAME) > 0
        unlisted = (self.rarity == ABSENT) | ((self.rarity >= 80) & (lengths < 9) & ~special)
        self.non_word = self.open & (self.ids < FIRST_WORD) & unlisted
        """Whether each token is a word that neither the model nor a usual dictionary has."""
        for place in self.non_word.nonzero()[0].tolist():
            if len(keys[place]) > 7 and lexicon.has_relative(keys[place]):
                self.non_word[place], self.rarity[place] = False, 80
        rare = (self.frequency < _SELDOM) & (self.rarity > 35)
        self.suspect = self.non_word | (
            self.open & rare & ((lengths <= 5) | (self.ids < FIRST_WORD))
        )
        """Whether each token is a non-word, or so rare a word that it is often there by chance."""
        self.capital = np.array([text[start].isupper() for start in self.starts], bool)
        self.joinable = np.zeros(len(keys), bool)
        """Whether each token and the next are open words with one space between."""
        self.joinable[:-1] = (
            self.open[:-1] & self.open[1:] & (starts[1:] - starts[:-1] - lengths[:-1] == 1)
        )
        self.padded = np.zeros(len(keys) + 2 * MARGIN, np.int64)
        """The ids, between paragraph starts and zeros, which stand for whatever may follow."""
        self.padded[:MARGIN] = PARAGRAPH_ID
        self.padded[MARGIN:-MARGIN] = self.ids

    def written(self, place: int) -> str:
        return self.text[self.starts[place] : self.ends[place]]

    def starts_sentence(self, place: int) -> bool:
        return starts_sentence(self.keys[max(0, place - 4) : place])

    def nearby(self, marks: np.ndarray) -> np.ndarray:
        """Count, for each token, the marked ones around it."""
        sums, places = np.concatenate(([0], marks.cumsum())), np.arange(len(marks))
        ends = (
            sums.take(places + _NEARBY + 1, mode="clip"),
            sums.take(places - _NEARBY, mode="clip"),
        )
        return ends[0] - ends[1] - marks

    def windows(self, places: np.ndarray, spans: np.ndarray, new: np.ndarray) -> np.ndarray:
        """Return rows of ids: three before, the one or two `new` ones, and two or three after.

        A second new id of 0 means that there is only one.
        """
        around = places[:, None] + (MARGIN + np.arange(-3, 4))
        around[:, 4:] += (spans - 1)[:, None]
        two = new[:, 1] > 0
        around[two, 5:] -= 1
        rows = self.padded.take(around)
        rows[:, 3] = new[:, 0]
        rows[two, 4] = new[two, 1]
        return rows


def _is_own(key: str, own: Container[str]) -> bool:
    """Say whether a word is the user's own, or its possessive or plural."""
    return key in own or (key[-1] == "s" and key[:-1].removesuffix("'") in own)


def _stand_in(gap: re.Match[str]) -> str:
    return "x".ljust(len(gap[0]))


def pieces_of(text: str) -> Iterator[tuple[int, int, int, int]]:
    """Cut a text into passages. Yield where each begins and ends, then the part it answers for."""

    def boundary(place: int) -> int:
        if not 0 < place < len(text):
            return max(0, min(place, len(text)))
        space = _SPACE.search(text, place, place + _LONGEST_RUN)
        return space.start() if space else place

    for start in range(0, len(text), _PIECE):
        first, last = boundary(start), boundary(start + _PIECE)
        yield boundary(first - _OVERLAP), boundary(last + _OVERLAP), first, last
