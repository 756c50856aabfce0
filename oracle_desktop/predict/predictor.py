"""Turns the text before the caret into suggestions, by blending every model."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from oracle_desktop.predict import backoff, ranking
from oracle_desktop.predict.document import DocumentModel
from oracle_desktop.predict.forecast import Forecast
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD, UNKNOWN_ID
from oracle_desktop.predict.offensive import is_offensive
from oracle_desktop.predict.personal import PersonalModel
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.casing import capitalise, follow_apostrophe, follow_case
from oracle_desktop.text.recent import recent
from oracle_desktop.text.spacing import needs_space
from oracle_desktop.text.tokens import LONGEST_WORD, starts_sentence, typed_word

if TYPE_CHECKING:
    from oracle_desktop.predict.context_model import ContextModel

KNESER_NEY, STUPID_BACKOFF, LONGEST_MATCH = "kneser-ney", "stupid-backoff", "longest-match"
METHODS = (KNESER_NEY, STUPID_BACKOFF, LONGEST_MATCH)

_CONFIDENT, _CONFIDENT_IN_CONTEXT = 0.46, 0.385
"""The probabilities at which ghost text is right six times in ten."""
_CONFIDENT_IN_PHRASE = 0.3
_SPARE_WORDS = 20_000
"""Unknown words from past documents are dropped once there are this many."""


class Suggestion(NamedTuple):
    text: str
    """The whole word, cased for insertion, or a snippet's phrase."""
    probability: float
    confident: bool = False
    """Whether it is likely enough to show as ghost text."""
    snippet: bool = False


class Explanation(NamedTuple):
    text: str
    probability: float
    history: str
    """The longest run of tokens before the caret that the table has seen this word follow."""
    backed_off: int
    """How many tokens shorter that is than the longest history that the table could hold."""
    shares: dict[str, float]
    """Each model's share of the probability."""

    @property
    def sources(self) -> str:
        shares = sorted(self.shares.items(), key=lambda item: -item[1])
        return ", ".join(f"{model} {share:.0%}" for model, share in shares if share >= 0.005)


class Predictor:
    """Keeps the forecast for the current word, so that each further letter only ranks it."""

    def __init__(self, store: NgramStore, profile: Profile, filter_offensive: bool = True) -> None:
        self.store = store
        self.personal = PersonalModel(profile, store)
        self.context_model: ContextModel | None = None
        self.filter_offensive = filter_offensive
        self.notices: list[str] = []
        self._document = DocumentModel(store)
        self._place: tuple[str, str, bool] | None = None
        self._forecast: Forecast
        self._sentence_start = True
        self._recased: dict[str, str] = {}

    def use_context_model(self, threads: int) -> None:
        from oracle_desktop.predict.context_model import ContextModel

        self.context_model = ContextModel(self.store, self.notices.append, threads)

    def close(self) -> None:
        if self.context_model:
            self.context_model.close()
            self.context_model = None

    def anticipate(self, text: str) -> bool:
        return self.context_model is None or self.context_model.ask(recent(text)).done()

    def suggest(
        self, text: str, limit: int, method: str, deadline: float | None
    ) -> list[Suggestion]:
        typed = self._prepare(text, method, deadline)
        snippet = self.personal.snippets.get(typed.lower())
        found = [Suggestion(snippet, 1.0, snippet=True)] if snippet and limit > 0 else []
        if len(found) < limit:
            sure = _CONFIDENT if self._forecast.capitals is None else _CONFIDENT_IN_CONTEXT
            for _, word, probability in self._ranked(typed, method):
                found.append(Suggestion(word, probability, not found and probability >= sure))
                if len(found) == limit:
                    break
        return found

    def explain(self, text: str, limit: int, method: str) -> list[Explanation]:
        typed = self._prepare(text, method, None)
        lengths = backoff.match_lengths(self._forecast)
        history = self.store.history(self._document.keys)
        found = []
        for _, (number, word, chance) in zip(
            range(limit), self._ranked(typed, method), strict=False
        ):
            dropped = len(history) - lengths.item(number)
            shares = self._forecast.shares(number)
            found.append(Explanation(word, chance, " ".join(history[dropped:]), dropped, shares))
        return found

    def next_in_phrase(self, text: str, deadline: float | None) -> str | None:
        for best in self.suggest(text, 1, KNESER_NEY, deadline):
            # A suggestion's probability takes for granted that no punctuation comes first.
            marks = float(self._forecast.scores[UNKNOWN_ID + 1 : FIRST_WORD].sum())
            if best.probability * (1 - marks / self._forecast.total) >= _CONFIDENT_IN_PHRASE:
                return best.text
        return None

    def _prepare(self, text: str, method: str, deadline: float | None) -> str:
        """Bring the forecast up to date for the end of `text`, and return the letters typed."""
        typed = typed_word(text)
        text = recent(text)
        head = text[: len(text) - len(typed)]
        if (
            self.personal.is_stale()
            or len(self.store.vocabulary) > self.personal.size + _SPARE_WORDS
        ):
            self._reload()
        # Only after a full stop does the next letter change a token: "example." or "example.o".
        place = (head, method, head.endswith(".") and bool(typed))
        if place != self._place:
            self._place = None
            self._document.read(head, typed[:1])
            self._sentence_start = starts_sentence(self._document.keys)
            self._recased = self.store.recased(self._document.ids.item(-1))
            self._forecast = self._blend(method)
            self._place = place
        if self.context_model and method == KNESER_NEY and self._forecast.capitals is None:
            spaced = head + " " * (not typed and needs_space(head))
            self.context_model.blend(self._forecast, spaced, self._sentence_start, deadline)
        return typed

    def _reload(self) -> None:
        self._place = None
        if not self.personal.catch_up(_SPARE_WORDS):
            self.store.vocabulary.drop_extras()
            self._document = DocumentModel(self.store)
            self.personal.load()

    def _blend(self, method: str) -> Forecast:
        store, document = self.store, self._document
        # An extra word has no rows of its own, and stands in a history as an unknown one.
        history = [
            n if n < store.vocabulary.size else UNKNOWN_ID for n in document.ids[-3:].tolist()
        ]
        rows, size = store.rows(history), len(store.vocabulary)
        if method == KNESER_NEY:
            forecast = backoff.kneser_ney(store.unigram, rows, size)
        elif method in METHODS:
            forecast = Forecast(backoff.scaled(store.frequency, 1, size), rows)
        else:
            raise ValueError(f"Unknown method {method!r}: choose from {', '.join(METHODS)}.")
        self.personal.blend(forecast, document)
        document.blend(forecast)
        if method != KNESER_NEY:
            backoff.stupid_backoff(forecast)
        return forecast

    def _ranked(self, typed: str, method: str) -> Iterator[tuple[int, str, float]]:
        """Yield the id, text and probability of each word that may be offered, best first."""
        if len(typed) > LONGEST_WORD:
            return
        forecast, keys = self._forecast, self.store.vocabulary.keys
        matches = ranking.match(self.store, forecast, typed, self._sentence_start)
        if method == LONGEST_MATCH:
            total = ranking.keep_longest(self.store, forecast, matches, typed)
        else:
            total = ranking.total_score(forecast, matches, typed)
        shouting = len(typed) < 2 and not typed.islower() and self._document.is_shouting()
        capital = self._sentence_start and not typed
        for number, score in matches.best_first():
            key = keys[number]
            if (self.filter_offensive and is_offensive(key)) or self.personal.is_blocked(key):
                continue
            word = self._form(number, key)
            if "'" in word:
                word = follow_apostrophe(word, self._document.text + typed)
            word = word.upper() if shouting else follow_case(word, typed)
            if word != typed:  # To offer what is already there would save nothing.
                yield number, capitalise(word) if capital else word, min(score / total, 1.0)

    def _form(self, number: int, key: str) -> str:
        """Spell a word as the closest evidence has it."""
        here, anywhere = self._document.forms_of(number, key)
        return (
            here
            or self._recased.get(key)
            or anywhere
            or self.personal.forms.get(number)
            or self.store.vocabulary.forms[number]
        )
