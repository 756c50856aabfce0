"""Numbers the words, and finds those that begin with the typed letters."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import filterfalse

import numpy as np

from oracle_desktop.predict.ngrams.slips import codes_of, slipped
from oracle_desktop.text.tokens import MARKS, UNKNOWN, fold, sort_key

FIRST_WORD = len(MARKS)
UNKNOWN_ID = MARKS.index(UNKNOWN)


def _span(folds: list[str], prefix: str) -> tuple[int, int]:
    low = bisect_left(folds, prefix)
    return low, bisect_left(folds, prefix + "\U0010ffff", low)


class Vocabulary:
    """The tokens of a database, then the extra words that a document or a profile brings.

    The database's words are in `sort_key` order, so those with one prefix are one span of ids. The
    few that `fold` spells otherwise, as "jorgen" for "jørgen", are indexed again with the extras.
    """

    def __init__(self, forms: list[str]) -> None:
        self.forms = forms
        self.size = len(forms)
        """How many tokens the database has. Higher ids are extra words."""
        self.keys = [form if form.islower() else form.lower() for form in forms]
        self.ids = dict(zip(self.keys, range(self.size), strict=True))
        self._folds = [k if k.isascii() and "'" not in k else sort_key(k) for k in self.keys]
        self._folds[:FIRST_WORD] = [""] * FIRST_WORD
        self.span = lru_cache(maxsize=4096)(lambda prefix: _span(self._folds, prefix))
        self._slips_in_database = lru_cache(1024)(lambda typed: slipped(typed, self.index_slips()))
        self._codes: np.ndarray | None = None
        self.drop_extras()

    def __len__(self) -> int:
        return len(self.keys)

    def index_slips(self) -> np.ndarray:
        """Return the database's words as `slipped` searches them, working that out once."""
        if self._codes is None:
            self._codes = codes_of(self._folds)
        return self._codes

    @cached_property
    def _refolded(self) -> list[int]:
        foreign = filterfalse(str.isascii, self.keys[: self.size])
        return [self.ids[key] for key in foreign if fold(key) != sort_key(key)]

    def is_known(self, key: str) -> bool:
        return self.ids.get(key, self.size) < self.size

    def add(self, key: str) -> int:
        """Return the id of `key`, which becomes an extra word if it is new."""
        number = self.ids.get(key)
        if number is None:
            number = self.ids[key] = len(self.keys)
            self.keys.append(key)
            self.forms.append(key)
        return number

    def drop_extras(self) -> None:
        for key in self.keys[self.size :]:
            del self.ids[key]
        del self.keys[self.size :], self.forms[self.size :]
        self._indexed = 0
        """The ids below this need no indexing, or have had it."""
        self._extra_folds: list[str] = []
        self._extra_ids = np.empty(0, np.intp)
        self._extra_codes = np.empty(0, np.int64)

    def _index_extras(self) -> None:
        """Put the words added since the last search among the other extras."""
        numbers = [*range(max(self._indexed, self.size), len(self.keys))]
        if not self._indexed:
            numbers += self._refolded
        self._indexed = len(self.keys)
        new = sorted((fold(self.keys[number]), number) for number in numbers)
        folds = [folded for folded, _ in new]
        places = [bisect_left(self._extra_folds, folded) for folded in folds]
        self._extra_ids = np.insert(self._extra_ids, places, [number for _, number in new])
        self._extra_codes = np.insert(self._extra_codes, places, codes_of(folds))
        for moved, (place, folded) in enumerate(zip(places, folds, strict=True)):
            self._extra_folds.insert(place + moved, folded)

    def extras(self, prefix: str) -> np.ndarray:
        """Return the ids of the words that begin with `prefix` but are not in its span."""
        if self._indexed < len(self.keys):
            self._index_extras()
        low, high = _span(self._extra_folds, prefix)
        return self._extra_ids[low:high]

    def slips(self, typed: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the ids of words that begin one slip away from `typed`, and its chance."""
        ids, chances = self._slips_in_database(typed)
        places, more = slipped(typed, self._extra_codes)
        if not len(places):
            return ids, chances
        return np.concatenate((ids, self._extra_ids[places])), np.concatenate((chances, more))
