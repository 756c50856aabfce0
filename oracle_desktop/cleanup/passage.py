"""A stretch of text as cleanup sees it: its tokens, and what is known of each."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence

import numpy as np

from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID, NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.spelling.lexicon import ABSENT, MEDICAL, NAME, REGIONAL, Lexicon
from oracle_desktop.text.tokens import is_word, starts_sentence, tokenize
from oracle_desktop.text.wordlists import word_list

GAP = re.compile(
    r"[\[(<](?:inaudible|unclear|unintelligible|indistinct|unk)\b[^\])>\n]{0,24}[\])>]"
    r"|(?<!\w)_{3,12}(?!\w)",
    re.IGNORECASE,
)
_NOT_A_PLAIN_WORD = re.compile(r"(?<!\S)(?=\S*?(?:[\d@#_\\=&]|\w\.\w|/\S*/))\S+")
"""Letters that are joined to digits or symbols, as in "5mg" and "R&D", are not for correcting."""
_WRAP = re.compile(r"(?<=[a-z,])\r?\n(?=[a-z])")
"""A line end in the middle of a sentence, as in mail and subtitles, begins no paragraph."""

_EVERYDAY, _OBSCURE = 35, 80
"""SCOWL sizes: of the words that everyone knows, and of those that only word games do."""
_SELDOM = 3e-6
_SHORT, _LONG = 5, 8
"""In letters. A rare word that is short may well be a slip, and one that is long is not."""

_LONGEST_RUN = 400
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN},}}")
_PIECE, _OVERLAP = 6000, 240
_SPACE = re.compile(r"\s")
NEARBY = 20
"""Tokens on each side that count as a token's surroundings."""
MARGIN = 5
"""Tokens of padding on each side of `Passage.padded`."""


class Passage:
    """Each list and array has an entry for each token. A token's index is called its place."""

    def __init__(
        self,
        text: str,
        store: NgramStore,
        lexicon: Lexicon,
        own: Container[str] = (),
        skipped: Sequence[tuple[int, int]] = (),
    ) -> None:
        """The user's `own` words, and whatever lies in the `skipped` spans, are left alone."""
        self.text = text
        # A gap stands in the sentence as one unknown word, and so does an endless run.
        plain = GAP.sub(_stand_in, _LONG_RUN.sub(lambda run: "0" * len(run[0]), text))
        plain = _WRAP.sub(lambda wrap: " " * len(wrap[0]), plain)
        tokens = list(tokenize(plain))
        self.starts = [token[0] for token in tokens]
        self.ends = [token[1] for token in tokens]
        self.keys = keys = [token[2] for token in tokens]
        starts = np.array(self.starts, np.int64)
        self.lengths = np.array(self.ends, np.int64) - starts
        size, known = store.vocabulary.size, store.vocabulary.ids.get
        ids = np.array([known(key, size) for key in keys], np.int64)
        self.ids = np.where(ids < size, ids, UNKNOWN_ID)
        self.rarity, self.flags, self.zipf = lexicon.entries(keys)
        self.capital = np.array([text[start].isupper() for start in self.starts], bool)
        shorthand = word_list("cleanup-shorthand")
        self.shorthand = np.array([key in shorthand for key in keys], bool)

        self.settled = np.array([_is_own(key, own) for key in keys], bool)
        """Whether each token is the user's own, or is not prose."""
        for span in skipped:
            self.settled[self.places(*span)] = True
        self.open = np.array([is_word(key) and key.isascii() for key in keys], bool)
        """Whether each token is a word that cleanup may look at."""
        self.open &= ~(self.settled | self.shorthand)
        for match in _NOT_A_PLAIN_WORD.finditer(plain):
            self.open[self.places(*match.span())] = False
        self.gaps: dict[int, tuple[int, int]] = {}
        """By place, the span of each gap."""
        for match in GAP.finditer(text):
            place = bisect_left(self.starts, match.start())
            if self.starts[place : place + 1] == [match.start()]:
                self.gaps[place] = match.span()
                self.open[place], self.ids[place] = False, UNKNOWN_ID

        self.frequency = store.frequency.take(self.ids) * (self.ids != UNKNOWN_ID)
        self.non_word = self._find_non_words(lexicon)
        """Whether each token is a word that neither the model nor a usual dictionary has."""
        rare = self.open & (self.frequency < _SELDOM) & (self.rarity > _EVERYDAY)
        self.suspect = self.non_word | (rare & ((self.lengths <= _SHORT) | (self.ids < FIRST_WORD)))
        """Whether each token is a non-word, or so rare a word that it is often there by chance."""
        self.mark = (self.ids < FIRST_WORD) & (self.ids != UNKNOWN_ID)
        """Whether each token is punctuation or a number."""
        self.joinable = np.zeros(len(keys), bool)
        """Whether each token and the next are open words with one space between."""
        one_apart = starts[1:] - starts[:-1] - self.lengths[:-1] == 1
        spaced = np.array([text[end] == " " for end in self.ends[:-1]], bool)
        self.joinable[:-1] = self.open[:-1] & self.open[1:] & one_apart & spaced
        self.padded = np.zeros(len(keys) + 2 * MARGIN, np.int64)
        """The ids, between paragraph starts and zeros, which stand for whatever may follow."""
        self.padded[:MARGIN] = PARAGRAPH_ID
        self.padded[MARGIN:-MARGIN] = self.ids

    def _find_non_words(self, lexicon: Lexicon) -> np.ndarray:
        special = self.flags & (MEDICAL | REGIONAL | NAME) > 0
        obscure = (self.rarity >= _OBSCURE) & (self.lengths <= _LONG) & ~special
        non_word = self.open & (self.ids < FIRST_WORD) & ((self.rarity == ABSENT) | obscure)
        for place in non_word.nonzero()[0].tolist():
            if len(self.keys[place]) >= _LONG and lexicon.has_relative(self.keys[place]):
                non_word[place], self.rarity[place] = False, _OBSCURE
        return non_word

    def places(self, start: int, end: int) -> range:
        """Return the places of the tokens that begin in a span of the text."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def written(self, place: int) -> str:
        return self.text[self.starts[place] : self.ends[place]]

    def starts_sentence(self, place: int) -> bool:
        return starts_sentence(self.keys[max(0, place - 4) : place])

    def nearby(self, marks: np.ndarray) -> np.ndarray:
        """Count, for each token, the marked ones around it."""
        sums, places = np.concatenate(([0], marks.cumsum())), np.arange(len(marks))
        ahead = sums.take(places + NEARBY + 1, mode="clip")
        return ahead - sums.take(places - NEARBY, mode="clip") - marks

    def windows(self, places: np.ndarray, spans: np.ndarray, new: np.ndarray) -> np.ndarray:
        """Return rows of ids: three before, the one or two `new` ones, and two or three after.

        `new` is (rows, 2), where a second id of 0 means that there is only one. They replace
        `spans` tokens at `places`. The result is (rows, 7).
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
