"""Predicts from what the profile has learned."""

from functools import lru_cache

import numpy as np

from oracle_desktop.predict.document import DocumentModel
from oracle_desktop.predict.expansions import Expander, Expansion
from oracle_desktop.predict.forecast import PERSONAL, Forecast
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.storage.profile import ID_BITS, ID_MASK, IS_OWN, REPEATED, Profile
from oracle_desktop.storage.profile_database import State
from oracle_desktop.text.tokens import PARAGRAPH, WORD

_WORD_ODDS, _FITTING_ODDS = 0.12, 0.48
"""The odds, against the database, of the user's words anywhere and of those that fit the place."""
_HALF_GROWN = 1000
"""The words that earn half of those odds."""
_RARE, _LIFT_POWER = 1e-5, 0.7
_HISTORY_ODDS = (0.15, 1.5)
"""The odds of one earlier use after the same word, and after the same two."""
_DISCOUNT = 0.5
_FIT_SPAN, _FIT_PRIOR, _FIT_POWER = 80, 12, 8
_MOST_SUCCESSORS = 400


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
        self._compounds: dict[str, str] = {}
        """By key, the added terms that are more than one plain word."""
        self._ids = np.zeros(0, np.intp)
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
        self.snippets = profile.snippets()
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
        self._expander = Expander(self.snippets, self._compounds, self._store)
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
        learned = self._state.learned + 50
        odds = fit * forecast.total * learned / (learned + _HALF_GROWN)
        amounts = forecast.scores.take(self._ids) * self._lift
        amounts *= odds * _FITTING_ODDS / (float(np.add.reduce(amounts)) + _RARE)
        forecast.add(PERSONAL, self._ids, amounts + self._unigram * (odds * _WORD_ODDS))
        context = 0
        for length, key in enumerate(document.keys[:-3:-1], 1):
            context |= self._numbers.get(key, ID_MASK) << ID_BITS * (length - 1)
            ids, counts = self._row(context)
            if len(ids):
                odds = fit * _HISTORY_ODDS[length - 1] / (len(ids) + 1)
                forecast.add(PERSONAL, ids, counts * (odds * forecast.total))
            if key == PARAGRAPH or not len(ids):
                break

    def _fit(self, document: DocumentModel) -> float:
        """Weigh how much better than the database the profile foresaw the last words."""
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
