"""Types a text with a predictor's help, and counts the keys that it saves."""

import re
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from oracle_desktop.errors import OracleError, Progress, no_progress
from oracle_desktop.text.recent import recent
from oracle_desktop.text.tokens import WORD, word_key

Predict = Callable[[str], Sequence[str]]
"""Given the text so far, returns the words on offer, best first."""


@dataclass
class Tally:
    characters: int = 0
    keys: int = 0
    words: int = 0
    first: int = 0
    first_three: int = 0
    taken: int = 0
    cased: int = 0
    offers: int = 0
    seconds: list[float] = field(default_factory=list)
    new_word_seconds: list[float] = field(default_factory=list)

    def report(self) -> dict[str, float]:
        if not self.words:
            raise OracleError("There are no words to type in this text.")
        p50, p99 = np.percentile(self.seconds, [50, 99]) * 1000
        word_p50, word_p99 = np.percentile(self.new_word_seconds, [50, 99]) * 1000
        return {
            "words": self.words,
            "savings": 1 - self.keys / self.characters,
            "top_1": self.first / self.words,
            "top_3": self.first_three / self.words,
            "right_case": self.cased / max(self.taken, 1),
            "right_when_shown": self.taken / max(self.offers, 1),
            "p50_ms": float(p50),
            "p99_ms": float(p99),
            "new_word_p50_ms": float(word_p50),
            "new_word_p99_ms": float(word_p99),
        }


def documents_in(text: str) -> list[str]:
    """Split a file's text at its blank lines, as it would be typed."""
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").splitlines()
    parts = "\n".join(map(str.rstrip, lines)).split("\n\n")
    return [part.strip() for part in parts if part.strip()]


def type_documents(
    documents: Iterable[str], predict: Predict, progress: Progress = no_progress
) -> Tally:
    """Type each document from its start. An offered word takes one key, and its space none."""
    tally, documents = Tally(), list(documents)
    total = sum(map(len, documents))
    for document in documents:
        for word in WORD.finditer(document):
            progress(tally.characters + word.start(), total)
            tally.keys -= _keys_saved(document, word, predict, tally)
        tally.characters += len(document)
        tally.keys += len(document)
    return tally


def _keys_saved(document: str, word: re.Match[str], predict: Predict, tally: Tally) -> int:
    tally.words += 1
    key = word_key(word[0])
    before = recent(document, end=word.start())
    for typed in range(len(word[0])):
        text = before + word[0][:typed]
        began = time.perf_counter()
        offered = predict(text)
        tally.seconds.append(time.perf_counter() - began)
        tally.offers += bool(offered)
        keys = [word_key(offer) for offer in offered]
        if not typed:
            tally.new_word_seconds.append(tally.seconds[-1])
            tally.first += key in keys[:1]
            tally.first_three += key in keys[:3]
        if key in keys:
            tally.taken += 1
            tally.cased += offered[keys.index(key)].replace("’", "'") == word[0].replace("’", "'")
            return len(word[0]) - typed - 1 + document.startswith(" ", word.end())
    return 0
