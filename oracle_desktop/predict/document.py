"""Predicts from the words and phrases that the text before the caret has used."""

from bisect import bisect_left

import numpy as np

from oracle_desktop.predict.forecast import DOCUMENT, Forecast
from oracle_desktop.predict.store import PARAGRAPH_ID, NgramStore
from oracle_desktop.predict.vocabulary import FIRST_WORD
from oracle_desktop.text.tokens import PARAGRAPH, starts_sentence, tokenize

_CAPACITY = 32_768  # More tokens than the recent text has characters.

P = dict(
    half=100.0,
    power=1.0,
    add=0.12,
    addk=30.0,
    common=0.001,
    boost=0.002,
    boostf=0.0002,
    p1=0.1,
    k1=1.0,
    p2=0.3,
    k2=1.0,
    p3=0.5,
    k3=1.0,
    rare=0.004,
    rpow=0.5,
)


class DocumentModel:
    """The tokens of a text, kept up to date by reading only what changed at its end."""

    def __init__(self, store: NgramStore) -> None:
        self._store = store
        self.text = ""
        self.keys = [PARAGRAPH]
        self._starts = [-1]
        self._forms: list[str | None] = [None]
        """Each word as it was written, unless it began a sentence."""
        self._recased: set[int] = set()
        self._ids = np.full(_CAPACITY, PARAGRAPH_ID, np.intp)
        self._frequency = np.ones(_CAPACITY, np.float32)
        self._content = np.zeros(_CAPACITY, np.float32)
        self._surprise = np.zeros(_CAPACITY, np.float32)
        self._recency = ((1 + np.arange(_CAPACITY, 0, -1) / P["half"]) ** -P["power"]).astype(
            np.float32
        )

    @property
    def ids(self) -> np.ndarray:
        return self._ids[: len(self.keys)]

    def read(self, text: str, following: str) -> None:
        """Make `text` the document. `following` is the letter after it, if one was typed."""
        start = self._shared_start(text)
        kept = bisect_left(self._starts, start)
        del self.keys[kept:], self._starts[kept:], self._forms[kept:]
        if not start:
            self._recased.clear()
        self.text = text
        for begin, end, key in tokenize(text + following, start):
            if begin < len(text) and not key == self.keys[-1] == PARAGRAPH:
                self._append(key, begin, text[begin:end].replace("’", "'"))

    def _shared_start(self, text: str) -> int:
        """Return a place, just after a space, up to which the old tokens hold for `text`."""
        old = self.text
        shared = min(len(old), len(text))
        if not text.startswith(old[:shared]):
            shared = max(0, shared - 200)
            if not text.startswith(old[:shared]):
                return 0
        return max(text.rfind(" ", 0, shared), text.rfind("\n", max(0, shared - 80), shared)) + 1

    def _append(self, key: str, start: int, form: str) -> None:
        vocabulary, place = self._store.vocabulary, len(self.keys)
        number = self._ids[place] = vocabulary.add(key)
        known = number < vocabulary.size
        frequency = self._frequency[place] = self._store.frequency.item(number) if known else 0.0
        word = number >= FIRST_WORD
        self._content[place] = word / (1 + frequency / P["common"])
        self._surprise[place] = word * P["boost"] / (frequency + P["boostf"])
        telling = word and form != vocabulary.forms[number]
        if telling and known and form[1:].islower() | (len(form) == 1):
            telling = not starts_sentence(self.keys)
            form = form if telling else ""
        if telling:
            self._recased.add(number)
        self.keys.append(key)
        self._starts.append(start)
        self._forms.append(form)

    def blend(self, forecast: Forecast) -> None:
        """Raise the words that the text has used, most where they followed the same words."""
        count = len(self.keys)
        if count == 1:
            return
        ids, recency = self._ids[:count], self._recency[-count:]
        content = self._content[:count] * recency
        content *= P["add"] / (float(np.add.reduce(content)) + P["addk"])
        fitting = forecast.scores.take(ids)
        fitting *= self._surprise[:count]
        fitting *= recency
        forecast.add(DOCUMENT, ids, fitting + content)

        places = np.flatnonzero(ids[:-1] == ids[-1]) + 1
        # To repeat a common word is no sign that what followed it will be repeated.
        odds = (1 + self._frequency.item(count - 1) / P["rare"]) ** -P["rpow"]
        for length in (1, 2, 3):
            if length > 1:
                places = places[places >= length]
                places = places[ids[places - length] == ids[-length]]
            if not len(places):
                return
            weights = np.sqrt(recency[places])
            weights *= (
                forecast.total * odds * P[f"p{length}"] / (float(weights.sum()) + P[f"k{length}"])
            )
            forecast.add(DOCUMENT, ids[places], weights)

    def form_of(self, number: int, *, same_history: bool) -> str | None:
        """Return the text's own spelling of a word, if it ever departs from the usual one."""
        if number not in self._recased:
            return None
        ids = self.ids
        places = np.flatnonzero(ids == number)
        if same_history:
            places = places[ids[places - 1] == ids[-1]]
        forms = [form for place in places[:-6:-1].tolist() if (form := self._forms[place])]
        return max(forms, key=forms.count, default=None)

    def is_shouting(self) -> bool:
        """Say whether the last words were all in capitals."""
        last = self._forms[-2:]
        return all(form and form.isupper() and len(form) > 1 for form in last)
