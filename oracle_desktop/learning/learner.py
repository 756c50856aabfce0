"""Counts the words and trigrams of a text into a profile."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.learning.corrections import remember
from oracle_desktop.learning.screening import HOLE, Screen
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.personal import freshness
from oracle_desktop.storage.profile import ID_BITS, ID_MASK, Profile, blocked_in
from oracle_desktop.storage.profile_database import State
from oracle_desktop.text.tokens import (
    PARAGRAPH,
    SENTENCE_ENDS,
    UNKNOWN,
    WRAPPERS,
    is_word,
    tokenize,
    word_key,
)

_BATCH = 600_000
"""Characters to a transaction: a kill loses no more, and other programs wait no longer."""
_LINE = re.compile(r"[^\n\r\x1e\u2028\u2029]{1,20000}(?:(?=\s)|\Z)|\S+")

_ADD_WORD = """
    INSERT INTO words (key, form, votes, uses, weight, added, revision)
    VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6)
    ON CONFLICT (key) DO UPDATE SET
        form = CASE WHEN NOT added AND ?3 > votes THEN ?2 ELSE form END,
        votes = CASE WHEN added THEN votes WHEN form = ?2 THEN votes + ?3 ELSE abs(votes - ?3) END,
        uses = uses + ?4, weight = weight + ?5, revision = ?6"""
_ADD_GRAMS = """
    INSERT INTO grams SELECT value, ?2 FROM json_each(?1) WHERE true
    ON CONFLICT (gram) DO UPDATE SET weight = weight + ?2"""


class Learner:
    def __init__(self, profile: Profile, store: NgramStore, checker: Checker) -> None:
        self._profile = profile
        self._store = store
        self._screen = Screen(store.vocabulary.is_known, checker.is_mashed)
        self._spellings = lru_cache(maxsize=1 << 17)(self._read_chunk)

    def learn(self, text: str, spans: Iterable[tuple[int, int]] | None = None) -> int:
        """Learn `text`, or only its `spans`, and return how many words that was."""
        text = self._screen.passages(text)
        if spans is not None:
            text = _only(text, spans)
        return sum(self._write(lines, once=False) for lines in _batches([text]))

    def learn_once(self, texts: Iterable[str]) -> Iterator[int]:
        """Learn the paragraphs that no earlier call has, yielding the words of each write."""
        for lines in _batches(map(self._screen.passages, texts)):
            yield self._write(lines, once=True)

    def remember(self, heard: str, meant: str) -> Callable[[], None]:
        """Remember an accepted correction, if it may be stored. Return what takes it back."""
        return remember(self._profile, self._store, self._screen, heard, meant)

    def _write(self, lines: list[tuple[str, int]], *, once: bool) -> int:
        with self._profile.writing() as (database, state):
            if once:
                # The digest is of the screened line, so no secret can be guessed against it.
                insert = "INSERT OR IGNORE INTO passages VALUES (?)"
                lines = [
                    (line, nth)
                    for line, nth in lines
                    if database.execute(
                        insert, [state.digest(f"{nth} {self._screened(line)}")]
                    ).rowcount
                ]
            return self._count(database, state, [line for line, _ in lines])

    def _screened(self, line: str) -> str:
        return " ".join(filter(self._screen.chunk, line.split()))

    def _read_chunk(self, chunk: str) -> tuple[str, ...]:
        if not self._screen.chunk(chunk):
            return (UNKNOWN,)
        tokens = tokenize(chunk)
        return tuple(chunk[a:b].replace("’", "'") if is_word(key) else key for a, b, key in tokens)

    def _count(self, database: sqlite3.Connection, state: State, lines: list[str]) -> int:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        spellings = [PARAGRAPH]
        for line in lines:
            for chunk in line.split():
                spellings += self._spellings(chunk)
            spellings.append(PARAGRAPH)
        stream = np.fromiter(map(numbers.__getitem__, spellings), np.intp)
        forms, keys = list(numbers), list(map(word_key, numbers))
        blocked = blocked_in(database)
        uses: Counter[str] = Counter()
        for key, times in zip(keys, np.bincount(stream).tolist(), strict=True):
            if key != UNKNOWN and not (blocked and state.digest(key) in blocked):
                uses[key] += times
        learned = sum(times for key, times in uses.items() if is_word(key))
        if not learned:
            return 0
        database.execute("UPDATE state SET learned = learned + ?", [learned])
        weight, votes = freshness(state.learned + learned), _votes(stream, forms, keys)
        rows = ((k, *votes[k], n, n * weight, state.revision) for k, n in uses.items())
        database.executemany(_ADD_WORD, rows)
        query = f"SELECT key, id FROM words WHERE revision = ? AND id < {ID_MASK}"
        ids = dict(database.execute(query, [state.revision]))
        grams, counts = _grams(np.array([ids.get(key, 0) for key in keys])[stream], ids[PARAGRAPH])
        for times in np.unique(counts).tolist():
            database.execute(
                _ADD_GRAMS, [json.dumps(grams[counts == times].tolist()), times * weight]
            )
        return learned


def _votes(stream: np.ndarray, forms: list[str], keys: list[str]) -> dict[str, tuple[str, int]]:
    """Return each key's commonest spelling inside a sentence, and its lead over the others."""
    telling = stream[~np.array([key in WRAPPERS for key in keys])[stream]]
    inside = ~np.array([key in SENTENCE_ENDS or key == UNKNOWN for key in keys])[telling[:-1]]
    counts = np.bincount(telling[1:][inside], minlength=len(forms)).tolist()
    votes: dict[str, tuple[str, int]] = {}
    for times, form, key in sorted(zip(counts, forms, keys, strict=True), reverse=True):
        best, lead = votes.get(key, (form, 2 * times))
        votes[key] = best, max(0, lead - times)
    return votes


def _grams(ids: np.ndarray, paragraph: int) -> tuple[np.ndarray, np.ndarray]:
    """Count the pairs and triples of `ids`. An id of 0 is a hole, which none of them spans."""
    pairs = ids[:-1] << ID_BITS | ids[1:]
    whole = (ids[:-1] > 0) & (ids[1:] > 0)
    triples = ids[:-2] << 2 * ID_BITS | pairs[1:]
    longer = whole[:-1] & whole[1:] & (ids[1:-1] != paragraph)
    return np.unique(np.concatenate((pairs[whole], triples[longer])), return_counts=True)


def _batches(texts: Iterable[str]) -> Iterator[list[tuple[str, int]]]:
    """Yield lists of lines, each with how often its text has had that line so far."""
    batch, size = [], 0
    for text in texts:
        seen: Counter[str] = Counter()
        for match in _LINE.finditer(text):
            if line := " ".join(match[0].split()):
                seen[line] += 1
                batch.append((line, seen[line]))
                size += len(line)
            if size > _BATCH:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _only(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return the parts of `text` in `spans`, with a hole wherever one breaks into a line."""
    parts = []
    for start, end in spans:
        part, before, after = text[start:end], text[max(0, start - 1) : start], text[end : end + 1]
        # A hole that touches a word takes the word with it, so half of one is never learned.
        opening = "" if before in ("", "\n") else HOLE + " " * before.isspace()
        closing = "" if after in ("", "\n") else " " * after.isspace() + HOLE
        parts.append(opening + part + closing)
    return "\n".join(parts)
