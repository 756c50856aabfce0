"""Predicts from what the profile has learned, by adding to the database's forecast.

Each part adds `odds * forecast.total`, shared among words w in proportion to:

    words        P_user(w), and forecast(w) * (P_user(w) / P_database(w)) ** _LIFT_POWER
    successors   the uses of w after the same one and two tokens
    openings     the lines that began with w, after a line that began like the last one
    neighbours   the uses of w soon after each of the last topical words

The odds grow with `fit`, which is 1 for a text that suits the profile and the database alike.
"""

from functools import lru_cache
from itertools import islice

import numpy as np

from oracle_desktop.predict.document import DocumentModel
from oracle_desktop.predict.expansions import Expander, Expansion
from oracle_desktop.predict.forecast import PERSONAL, Forecast
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.storage.profile import ID_BITS, ID_MASK, IS_OWN, NEARBY, REPEATED, Profile
from oracle_desktop.storage.profile_database import State
from oracle_desktop.text.tokens import PARAGRAPH, WORD, is_word

SMALL_PROFILE = 100_000
"""The words learned up to which nearby words are counted. Beyond it, trigrams know as much."""

_WORD_ODDS, _FITTING_ODDS = 0.12, 0.48
"""The odds, against the database, of the user's words anywhere and of those that fit the place."""
_HALF_GROWN, _HEAD_START = 1000, 50
"""The words that earn half of those odds, and those that an empty profile is credited with."""
_RARE, _LIFT_POWER = 1e-5, 0.7
_HISTORY_ODDS = (0.15, 1.0)
"""The odds of one earlier use after the same word, and after the same two."""
_OPENING_ODDS = 3.0
_NEARBY_ODDS, _NEARBY_DECAY, _NEARBY_CUES, _NEARBY_REACH = 0.04, 0.85, 5, 12
"""The last five topical words among twelve tokens are cues, each weaker than the one after it."""
_TOPICAL = 1e-3
_DISCOUNT = 0.5
"""What is taken from each count, since much that was seen once was chance."""
_FIT_SPAN, _FIT_PRIOR, _FIT_POWER = 80, 20, 6
_MOST_SUCCESSORS = 400
_LONGEST_LINE = 200
"""In tokens."""


def is_topical(store: NgramStore, key: str) -> bool:
    """Say whether a token is a word that says something of what a text is about."""
    return is_word(key) and store.key_frequency(key) < _TOPICAL


def freshness(learned: int) -> float:
    """Return the weight of one use of a word, after `learned` words. Later text weighs more."""
    return 1 + learned / 50_000


class PersonalModel:
    """A trigram model: its words are held in memory, and its histories read as they come up."""

    def __init__(self, profile: Profile, store: NgramStore) -> None:
        self._profile = profile
        self._store = store
        self._row = lru_cache(maxsize=1024)(self._read_row)
        self.load()

    def load(self) -> None:
        """Read the profile from scratch."""
        self.forms: dict[int, str] = {}
        """By id, the user's own way to write a word."""
        self._numbers: dict[str, int] = {}
        """By key, the profile's own number for a word. The arrays below go by that number."""
        self._compounds: dict[str, str] = {}
        """By key, the added terms that are more than one plain word."""
        self._ids = np.zeros(0, np.intp)
        """The vocabulary's ids. A new word that was used only once has the unknown one."""
        self._weights = np.zeros(0, np.float32)
        self._state = State()
        self._read()

    def is_stale(self) -> bool:
        return self._profile.version() != self._version

    def catch_up(self, spare: int) -> bool:
        """Read what was added to the profile. Return False if it needs loading from scratch."""
        state = self._profile.state()
        if self._profile.version().connection != self._version.connection:
            return False
        if (state.salt, state.era) != (self._state.salt, self._state.era):
            return False
        if len(self._store.vocabulary) > self.size + spare:
            return False
        self._read()
        return True

    def _read(self) -> None:
        profile, vocabulary = self._profile, self._store.vocabulary
        self._version = profile.version()
        since, self._state = self._state.revision, profile.state()
        self._blocked = profile.blocked()
        self._row.cache_clear()
        rows = profile.query(
            f"SELECT id, key, form, votes, weight, added, {IS_OWN} FROM words WHERE revision > ?",
            [since],
        )
        room = max(0, max((row[0] for row in rows), default=0) + 1 - len(self._ids))
        self._ids = np.pad(self._ids, (0, room), constant_values=UNKNOWN_ID)
        self._weights = np.pad(self._weights, (0, room))
        fresh = freshness(self._state.learned)
        for number, key, form, votes, weight, added, own in rows:
            self._numbers[key] = number
            if added and not WORD.fullmatch(key):
                self._compounds[key] = form
            self._weights[number] = weight + added * REPEATED * fresh
            if own or vocabulary.is_known(key):
                word = vocabulary.add(key)
                self._ids[number] = word
                if votes >= REPEATED or word >= vocabulary.size:
                    self.forms[word] = form
                else:
                    self.forms.pop(word, None)
        self._expander = Expander(profile.snippets(), self._compounds, self._store)
        self.size = max(
            vocabulary.size, vocabulary.size + int((self._ids >= vocabulary.size).sum())
        )
        """The size of the vocabulary with the user's words and no document's."""
        self._unigram = self._weights / max(float(self._weights.sum()), 1)
        general = self._store.frequency.take(self._ids, mode="clip") * (self._ids < vocabulary.size)
        self._lift = (self._unigram / (general + _RARE)) ** _LIFT_POWER * (self._ids >= FIRST_WORD)

    def expansions(self, text: str) -> list[Expansion]:
        return self._expander.expansions(text)

    def is_blocked(self, key: str) -> bool:
        return bool(self._blocked) and self._state.digest(key) in self._blocked

    def blend(self, forecast: Forecast, document: DocumentModel) -> None:
        """Raise the user's words and phrases, the more as the document resembles their writing."""
        if not self._numbers:
            return
        fit = self._fit(document)
        self._add_words(forecast, fit)
        self._add_successors(forecast, document.keys, fit)
        self._add_openings(forecast, document.keys)
        self._add_neighbours(forecast, document.keys, fit)

    def _add_words(self, forecast: Forecast, fit: float) -> None:
        learned = self._state.learned + _HEAD_START
        odds = fit * forecast.total * learned / (learned + _HALF_GROWN)
        amounts = forecast.scores.take(self._ids) * self._lift  # By the profile's number.
        amounts *= odds * _FITTING_ODDS / (float(np.add.reduce(amounts)) + _RARE)
        forecast.add(PERSONAL, self._ids, amounts + self._unigram * (odds * _WORD_ODDS))

    def _add_successors(self, forecast: Forecast, keys: list[str], fit: float) -> None:
        context = 0
        for length, key in enumerate(keys[:-3:-1], 1):
            if key not in self._numbers:
                break
            context |= self._numbers[key] << ID_BITS * (length - 1)
            ids, counts = self._row(context)
            if len(ids):
                odds = fit * _HISTORY_ODDS[length - 1] / (len(ids) + 1)
                forecast.add(PERSONAL, ids, counts * (odds * forecast.total))
            if key == PARAGRAPH or not len(ids):
                break

    def _add_openings(self, forecast: Forecast, keys: list[str]) -> None:
        """Raise what began a line after one that began like the last: "Plan" after "Imp"."""
        line = keys[-2:-_LONGEST_LINE:-1] if keys[-1] == PARAGRAPH else []
        if PARAGRAPH in line[1:] and PARAGRAPH in self._numbers:
            first = line[line.index(PARAGRAPH, 1) - 1]
            self._add_shares(forecast, first, self._numbers[PARAGRAPH], _OPENING_ODDS)

    def _add_neighbours(self, forecast: Forecast, keys: list[str], fit: float) -> None:
        """Raise what came soon after the last topical words, as "cough" after "fever"."""
        odds = _NEARBY_ODDS * fit / (1 + fit) / (1 + self._state.learned / SMALL_PROFILE)
        recent = (key for key in keys[: -_NEARBY_REACH - 1 : -1] if key in self._numbers)
        cues = islice((key for key in recent if is_topical(self._store, key)), _NEARBY_CUES)
        for back, cue in enumerate(cues):
            self._add_shares(forecast, cue, NEARBY, odds * _NEARBY_DECAY**back)

    def _add_shares(self, forecast: Forecast, first: str, middle: int, odds: float) -> None:
        if first in self._numbers:
            ids, counts = self._row(self._numbers[first] << ID_BITS | middle)
            share = odds * forecast.total / (float(np.add.reduce(counts)) + 1)
            forecast.add(PERSONAL, ids, counts * share)

    def _fit(self, document: DocumentModel) -> float:
        """Weigh how much better than the database the profile foresaw the last words.

        fit = (2 * mean of P_user(w) / (P_user(w) + P_database(w))) ** _FIT_POWER, where the mean
        starts from `_FIT_PRIOR` words at one half.
        """
        pairs = zip(document.keys[-_FIT_SPAN:], document.ids[-_FIT_SPAN:].tolist(), strict=True)
        better, count = _FIT_PRIOR / 2, _FIT_PRIOR
        for key, word in pairs:
            if word >= FIRST_WORD:
                general = self._store.frequency_of(word)
                own = self._unigram.item(self._numbers.get(key, 0))
                better += own / (own + general + 1e-7)
                count += 1
        return float((2 * better / count) ** _FIT_POWER)

    def _read_row(self, context: int) -> tuple[np.ndarray, np.ndarray]:
        """Return what followed a history, and how often, in uses as fresh as today's."""
        first = context << ID_BITS
        rows = self._profile.query(
            f"SELECT gram & {ID_MASK}, weight FROM grams WHERE gram BETWEEN ? AND ? "
            f"ORDER BY weight DESC LIMIT {_MOST_SUCCESSORS}",
            [first, first | ID_MASK],
        )
        numbers, weights = np.array(rows, np.float64).reshape(-1, 2).T
        loaded = numbers < len(self._ids)  # Another program may just have added words.
        counts = weights[loaded] / freshness(self._state.learned)
        counts -= _DISCOUNT * np.minimum(counts, 1)
        return self._ids[numbers[loaded].astype(np.intp)], counts.astype(np.float32)
