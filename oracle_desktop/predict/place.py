"""All that is known about the word at the end of a text, before its letters are considered."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from oracle_desktop.predict import backoff
from oracle_desktop.predict.document import DocumentModel
from oracle_desktop.predict.forecast import Forecast
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.ngrams.vocabulary import UNKNOWN_ID
from oracle_desktop.predict.personal import PersonalModel
from oracle_desktop.predict.variety import Variety
from oracle_desktop.text.casing import capitalise, follow_apostrophe, follow_case
from oracle_desktop.text.language import may_be_foreign
from oracle_desktop.text.prose import Kind, kind_at_end
from oracle_desktop.text.recent import recent
from oracle_desktop.text.spacing import needs_space
from oracle_desktop.text.tokens import stand_in, starts_sentence, typed_word
from oracle_desktop.text.variants import AUTO

_SPARE_WORDS = 20_000
"""Unknown words from past documents are dropped once there are this many."""
_PLAIN_WORD = re.compile(r"([A-Za-z']+)[,.;:?!]? ")
_DOUBT = 2.0
"""A user's text is less like the corpus than its counts assume, so long histories weigh less."""


def _follows_a_word(head: str) -> bool:
    return head[-1:] == " " and bool(head[-2:-1].strip())


class Place:
    """It holds while only that word changes, so that each further letter only ranks it."""

    def __init__(
        self,
        store: NgramStore,
        document: DocumentModel,
        personal: PersonalModel,
        variety_given: Callable[[int], str],
        head: str,
        first_letter: str,
        method: str,
        in_prose: bool,
    ) -> None:
        """`head` is the text before the word, of which `first_letter` may have been typed.

        `in_prose` is True if the word is already known to be in English prose.
        """
        self._store, self.document, self._personal = store, document, personal
        if method not in backoff.METHODS:
            raise ValueError(
                f"Unknown method {method!r}: choose from {', '.join(backoff.METHODS)}."
            )
        self.method = method
        self.head = head if first_letter or not needs_space(head) else head + " "
        """The text before the word, with the space that a suggestion would bring."""
        document.read(head, first_letter)
        self.kind = None if in_prose else kind_at_end(f"{self.head}{first_letter or 'X'}x")
        """What the word is part of, or None in English prose."""
        self.variety = AUTO if self.kind else variety_given(document.lean)
        self.sentence_start = self.kind is not Kind.CODE and starts_sentence(document.keys)
        history = self._history()
        self._recased = store.recased(history[-1])
        self.forecast = self._forecast(history)

    def goes_on_in_prose(self, head: str) -> bool:
        """Say whether `head` only adds one plain word to prose, which saves judging it afresh."""
        added = _PLAIN_WORD.fullmatch(head, len(self.head))
        if self.kind or not added or not _follows_a_word(self.head):
            return False
        return head.startswith(self.head) and not may_be_foreign(added[1])

    def _history(self) -> list[int]:
        vocabulary = self._store.vocabulary
        if keys := stand_in(self.document.keys):
            ids = [vocabulary.ids.get(key, UNKNOWN_ID) for key in keys]
        else:
            ids = self.document.ids[-3:].tolist()
        # An extra word has no rows of its own, and stands in a history as an unknown one.
        return [number if number < vocabulary.size else UNKNOWN_ID for number in ids]

    def _forecast(self, history: list[int]) -> Forecast:
        store, size = self._store, len(self._store.vocabulary)
        if self.kind is Kind.FOREIGN:  # Only the document and the profile know that language.
            forecast = Forecast(np.zeros(size, np.float32), [])
        elif self.method == backoff.KNESER_NEY:
            forecast = backoff.kneser_ney(store.unigram, store.rows(history), size, _DOUBT)
        else:
            forecast = Forecast(backoff.scaled(store.frequency, 1, size), store.rows(history))
        self._personal.blend(forecast, self.document)
        self.document.blend(forecast)
        if self.method != backoff.KNESER_NEY:
            backoff.stupid_backoff(forecast)
        return forecast

    def form(self, number: int, key: str) -> str:
        """Spell a word as the closest evidence has it."""
        here, anywhere = self.document.forms_of(number, key)
        return (
            here
            or self._recased.get(key)
            or anywhere
            or self._personal.forms.get(number)
            or self._store.vocabulary.forms[number]
        )

    def fitter(self, typed: str) -> Callable[[str], str]:
        """Return what gives a word the case and the kind of apostrophe that it needs here."""
        lower = typed.islower()
        shouting = len(typed) < 2 and not lower and self.document.is_shouting()

        def fit(form: str) -> str:
            if "'" in form:
                form = follow_apostrophe(form, self.document.text + typed)
            if shouting:
                return form.upper()
            if typed:
                return form if lower else follow_case(form, typed)
            return capitalise(form) if self.sentence_start else form

        return fit


class Places:
    """Gives the place at the end of a text, doing again only what the last text did not settle."""

    def __init__(self, store: NgramStore, personal: PersonalModel, variety: Variety) -> None:
        self._store, self._personal = store, personal
        self._variety = cache(variety.given)
        self._document = cache(lambda aside: DocumentModel(store))
        self._last: dict[bool, tuple[object, Place]] = {}

    def at_end(self, text: str, method: str, *, aside: bool = False) -> tuple[Place, str]:
        """Return the place of the last word of `text`, and the letters of it that are typed.

        A text that is asked about `aside` leaves alone what is kept for the one being typed.
        """
        vocabulary, personal = self._store.vocabulary, self._personal
        if personal.is_stale() or len(vocabulary) > personal.size + _SPARE_WORDS:
            self._reload()
        typed = typed_word(text)
        text = recent(text)
        head = text[: len(text) - len(typed)]
        # After a space between words, the first letter tells nothing of the place. Elsewhere it
        # does: "example." ends a sentence, but "example.o" is an address.
        letter = "" if _follows_a_word(head) else typed[:1]
        known, place = self._last.get(aside, (None, None))
        if place is None or known != (head, letter, method, len(vocabulary)):
            self._last.pop(aside, None)  # Its document is about to change.
            in_prose = place is not None and place.goes_on_in_prose(head)
            models = self._store, self._document(aside), personal, self._variety
            place = Place(*models, head, letter, method, in_prose)
            self._last[aside] = (head, letter, method, len(vocabulary)), place
        return place, typed

    def _reload(self) -> None:
        self._last.clear()
        self._variety.cache_clear()
        if not self._personal.catch_up(_SPARE_WORDS):
            self._store.vocabulary.drop_extras()
            self._document.cache_clear()
            self._personal.load()
