"""Which country's spelling the user writes, and the words that it spells otherwise."""

import json
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from oracle_desktop.predict.ngrams.vocabulary import Vocabulary
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.variants import AUTO, SPELLINGS, choose_variety, respellings, votes


class Variety:
    """Decides between British and American spelling, for one setting and one profile."""

    def __init__(self, setting: str, profile: Profile) -> None:
        if setting not in SPELLINGS:
            raise ValueError(f"Unknown spelling {setting!r}: choose from {', '.join(SPELLINGS)}.")
        self.setting = setting
        self._profile = profile
        self._own_lean = lru_cache(maxsize=1)(self._read_own_lean)

    def given(self, document_lean: int) -> str:
        """Return the variety to write in, which is `AUTO` while nothing shows it."""
        decided = self.setting != AUTO or document_lean
        own_lean = 0 if decided else self._own_lean(self._profile.version())
        return choose_variety(self.setting, document_lean, own_lean)

    def _read_own_lean(self, _version: object) -> int:
        if not self._profile.query("SELECT 1 FROM words LIMIT 1"):
            return 0
        rows = self._profile.query(
            "SELECT form, uses + added FROM words WHERE key IN (SELECT value FROM json_each(?))",
            [json.dumps(list(votes()))],
        )
        return sum(votes().get(form, 0) * uses for form, uses in rows)


class Respelled:
    """Finds the database's words by the spelling that a variety gives them.

    The counts stay with the spelling that the corpus used: "colou" must find the id of "color".
    """

    def __init__(self, vocabulary: Vocabulary, variety: str) -> None:
        self._pairs = sorted(
            (new, old, vocabulary.ids[old])
            for old, new in respellings(variety).items()
            if vocabulary.is_known(old)
        )
        self.beyond_span = lru_cache(maxsize=1024)(self._beyond_span)

    def _beyond_span(self, prefix: str) -> np.ndarray:
        """Return the ids of words that begin with `prefix` only once they are respelled."""
        low, high = (bisect_left(self._pairs, (prefix + end,)) for end in ("", "~"))
        found = [number for _, old, number in self._pairs[low:high] if not old.startswith(prefix)]
        return np.array(found, np.intp)
