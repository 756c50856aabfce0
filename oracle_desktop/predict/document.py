"""Predicts from the words and phrases that the text before the caret has used: a cache model.

Each earlier token i adds to the forecast of its own word, with r = its recency:

    r * content(i) * _WORD_ODDS / (sum of r * content + _HALF_GROWN)   for having been used
    r * surprise(i) * forecast(word)                                   where that word fits
    sqrt(r) * _HISTORY_ODDS[n] / (sum of sqrt(r) + 1)                  if it followed these n tokens

content = 1 / (1 + frequency / _FUNCTION_WORD), and surprise = _BOOST / (frequency + _RARE).
"""

from bisect import bisect_left
from collections import defaultdict

import numpy as np

from oracle_desktop.predict.forecast import DOCUMENT, Forecast
from oracle_desktop.predict.ngrams.store import PARAGRAPH_ID, NgramStore
from oracle_desktop.predict.ngrams.vocabulary import FIRST_WORD
from oracle_desktop.text.tokens import DOT, PARAGRAPH, starts_sentence, tokenize
from oracle_desktop.text.variants import votes

_CAPACITY = 32_768  # More tokens than the recent text has characters.

_HALF_LIFE = 100
_RECENCY = (1 / (1 + np.arange(_CAPACITY, 0, -1) / _HALF_LIFE)).astype(np.float32)
"""The weight of a token by its distance from the caret, the nearest last."""

_WORD_ODDS, _HALF_GROWN = 0.12, 30
"""The odds of the text's words against the forecast, and the words that earn half of them."""
_FUNCTION_WORD = 0.001
"""A word this frequent counts half: that the text has used "the" says little."""
_BOOST, _RARE = 0.002, 0.0002
"""A use multiplies a word's own score too, the more the rarer it is. That keeps to the grammar."""
_HISTORY_ODDS = (0.15, 0.45, 0.8)
"""The odds of what followed the same one, two and three tokens before."""
_COMMON_HISTORY = 0.004
_RARE_ODDS, _RARE_HISTORY = 8.0, 1e-6
"""After a word rarer than this, such as a name, the text knows more than the table."""


class DocumentModel:
    """The tokens of a text, kept up to date by reading only what changed at its end."""

    def __init__(self, store: NgramStore) -> None:
        self._store = store
        self.text = ""
        self.keys = [PARAGRAPH]
        self._starts = [-1]
        self._forms: list[str] = [""]
        """Each word as it was written, or "" if it had a capital only to begin a sentence."""
        self._leans = [0]
        """After each token, the votes so far for British spelling less those for American."""
        self._recased: set[int] = set()
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._ids = np.full(_CAPACITY, PARAGRAPH_ID, np.intp)
        self._content = np.zeros(_CAPACITY, np.float32)
        self._surprise = np.zeros(_CAPACITY, np.float32)

    @property
    def ids(self) -> np.ndarray:
        return self._ids[: len(self.keys)]

    @property
    def lean(self) -> int:
        return self._leans[-1]

    def read(self, text: str, following: str) -> None:
        """Make `text` the document. `following` is the letter after it, if one was typed."""
        start = self._shared_start(text)
        kept = bisect_left(self._starts, start)
        for key in self.keys[kept:]:
            self._places[key].pop()
        del self.keys[kept:], self._starts[kept:], self._forms[kept:], self._leans[kept:]
        if not start:
            self._recased.clear()
            self._places.clear()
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
        frequency = self._store.frequency_of(number)
        word = number >= FIRST_WORD
        telling = word and (len(key) > 1 or key in "ai")  # The letters of "e.g." say nothing.
        self._content[place] = telling / (1 + frequency / _FUNCTION_WORD)
        self._surprise[place] = telling * _BOOST / (frequency + _RARE)
        if word and form != vocabulary.forms[number]:
            if known and form == key.capitalize() and starts_sentence(self.keys):
                form = ""
            else:
                self._recased.add(number)
        self._places[key].append(place)
        self.keys.append(key)
        self._starts.append(start)
        self._forms.append(form)
        self._leans.append(self._leans[-1] + votes().get(form, 0))

    def blend(self, forecast: Forecast) -> None:
        """Raise the words that the text has used, most where they followed the same words."""
        count = len(self.keys)
        if count == 1:
            return
        ids, recency = self._ids[:count], _RECENCY[-count:]  # Both (token,).
        content = self._content[:count]
        amounts = forecast.scores.take(ids)
        amounts *= self._surprise[:count]
        amounts += content * (_WORD_ODDS / (float(content.dot(recency)) + _HALF_GROWN))
        amounts *= recency
        forecast.add(DOCUMENT, ids, amounts)

        earlier = self._places[self.keys[-1]][:-1] + [0] * (self.keys[-1] == PARAGRAPH)
        if not earlier:
            return
        places = np.add(earlier, 1)
        # To repeat a common word is no sign that what followed it will be repeated.
        frequency = self._store.frequency_of(ids.item(-1))
        odds = (1 + frequency / _COMMON_HISTORY) ** -0.5 + _RARE_ODDS / (
            1 + frequency / _RARE_HISTORY
        )
        weights = np.sqrt(recency.take(places))
        for length, odds_here in enumerate(_HISTORY_ODDS, 1):
            if length > 1:
                alike = ids.take(places - length, mode="clip") == ids.item(-length)
                places, weights = places[alike], weights[alike]
            if length >= count or not len(places):
                return
            if length == 1 and self.keys[-1] == DOT:  # "Dr.", "e.g." and "www." are not alike.
                continue
            share = forecast.total * odds * odds_here / (float(np.add.reduce(weights)) + 1)
            forecast.add(DOCUMENT, ids.take(places), weights * share)

    def forms_of(self, number: int, key: str) -> tuple[str | None, str | None]:
        """Return the text's own spelling of a word after this same token, and after any.

        Both are None if the text never departs from the usual spelling.
        """
        if number not in self._recased:
            return None, None
        places = [place for place in self._places[key][:-9:-1] if self._forms[place]]
        forms = [self._forms[place] for place in places]
        alike = (self._forms[place] for place in places if self.keys[place - 1] == self.keys[-1])
        return next(alike, None), max(forms, key=forms.count, default=None)

    def is_shouting(self) -> bool:
        """Say whether the last words were all in capitals."""
        last = self._forms[-2:]
        return last[-1].isupper() and all(form.isupper() and len(form) > 1 for form in last)
