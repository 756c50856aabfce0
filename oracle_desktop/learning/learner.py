"""Counts the words and trigrams of a text into a profile."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.learning import grams
from oracle_desktop.learning.corrections import remember
from oracle_desktop.learning.misspellings import Misspellings, Spelling
from oracle_desktop.learning.private_mode import PRIVATE, is_private
from oracle_desktop.learning.screening import HOLE, Screen
from oracle_desktop.learning.sources import Ledger, Source, SourceNamer
from oracle_desktop.predict.personal import SMALL_PROFILE, freshness, is_topical
from oracle_desktop.storage.profile import ID_MASK, Profile, blocked_in
from oracle_desktop.storage.profile_database import State
from oracle_desktop.storage.profile_file import ProfileError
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
_LINE = re.compile(r"[^\n]{1,20000}(?:(?=\s)|\Z)|\S+")
_BEFORE_A_CAPITAL = SENTENCE_ENDS | {UNKNOWN, ":"}
"""After these, a capital says nothing of the word itself."""

# A word's form is chosen by majority vote: `votes` is the lead of `form` over all other forms.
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


class Line(NamedTuple):
    text: str
    nth: int
    """How often its text has had this line so far."""
    source: Source


class Learner:
    def __init__(self, profile: Profile, models: CleanupModels) -> None:
        self._profile = profile
        self._store = models.store
        self._screen = Screen(models)
        self._misspellings = Misspellings(models)
        self._spellings = lru_cache(maxsize=1 << 17)(self._read_chunk)

    def learn(self, text: str, spans: Iterable[tuple[int, int]] | None = None) -> int:
        """Learn `text`, or only its `spans`, and return how many words that was."""
        if is_private():
            self._profile.notices.append(PRIVATE)
            return 0
        text = self._screen.passages(text)
        if spans is not None:
            text = _only(text, spans)
        return sum(map(self._write, _batches([(text, ())])))

    def learn_once(self, texts: Iterable[tuple[str, Path]]) -> Iterator[int]:
        """Learn what each file or mail has not taught before, yielding the words of each write."""
        namer = SourceNamer()
        screened = ((self._screen.passages(text), path) for text, path in texts)
        named = ((text, namer.name(path, self._screened_lines(text))) for text, path in screened)
        return map(self._write, _batches(named))

    def remember(self, heard: str, meant: str) -> Callable[[], None]:
        """Remember an accepted correction, if it may be stored. Return what takes it back."""
        return remember(self._profile, self._store, self._screen, heard, meant)

    def flag_old_misspellings(self) -> None:
        """Take the near misses that format 1 learned out of use, though My Words lists them."""
        rows = self._profile.query("SELECT key, form, votes FROM words WHERE NOT added")
        misspelled = self._misspellings.among({key: (form, votes) for key, form, votes in rows})
        if rows:
            with suppress(ProfileError), self._profile.writing() as (database, _):
                update = "UPDATE words SET misspelled = 1 WHERE key = ?"
                database.executemany(update, ([key] for key in misspelled))
                database.execute("UPDATE state SET unchecked = 0, era = era + 1")

    def _write(self, lines: list[Line]) -> int:
        if is_private():  # Another program may have switched it on since the last write.
            return 0
        with self._profile.writing() as (database, state):
            ledger = Ledger(database, state)
            new = [
                text
                for text, nth, source in lines
                if not source or ledger.enter(source, f"{nth} {self._screened(text)}")
            ]
            return self._count(database, state, new)

    def _screened(self, text: str) -> str:
        """Return what may be hashed, so that no secret can be guessed against the hash."""
        return " ".join(filter(self._screen.chunk, text.split()))

    def _screened_lines(self, text: str) -> str:
        """Do the same a line at a time, since one call on a long text would hold up the keys."""
        return " ".join(filter(None, (self._screened(line[0]) for line in _LINE.finditer(text))))

    def _read_chunk(self, chunk: str) -> tuple[str, ...]:
        if not self._screen.chunk(chunk):
            return (UNKNOWN,)
        tokens = tokenize(chunk)
        return tuple(chunk[a:b].replace("’", "'") if is_word(key) else key for a, b, key in tokens)

    def _count(self, database: sqlite3.Connection, state: State, lines: list[str]) -> int:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        tokens = [PARAGRAPH]
        for line in lines:
            for chunk in line.split():
                tokens += self._spellings(chunk)
            tokens.append(PARAGRAPH)
        stream = np.fromiter(map(numbers.__getitem__, tokens), np.intp)
        """For each token, the number of its spelling: an index into `forms` and `keys`."""
        forms, keys = list(numbers), list(map(word_key, numbers))
        votes = _votes(stream, forms, keys)
        refused = self._refused(database, state, votes)
        uses: Counter[str] = Counter()
        for key, times in zip(keys, np.bincount(stream).tolist(), strict=True):
            if key not in refused:
                uses[key] += times
        learned = sum(times for key, times in uses.items() if is_word(key))
        if not learned:
            return 0
        database.execute("UPDATE state SET learned = learned + ?", [learned])
        weight = freshness(state.learned + learned)
        rows = ((k, *votes[k], n, n * weight, state.revision) for k, n in uses.items())
        database.executemany(_ADD_WORD, rows)
        query = f"SELECT key, id FROM words WHERE revision = ? AND id < {ID_MASK}"
        ids = dict(database.execute(query, [state.revision]))
        in_order = np.array([ids.get(key, 0) for key in keys])[stream]
        packed = [find(in_order, ids[PARAGRAPH]) for find in (grams.sequences, grams.openings)]
        if state.learned < SMALL_PROFILE:
            topical = np.array([is_topical(self._store, key) for key in keys])
            packed.append(grams.neighbours(in_order[topical[stream]]))
        _add_grams(database, np.concatenate(packed), weight)
        return learned

    def _refused(
        self, database: sqlite3.Connection, state: State, spellings: dict[str, Spelling]
    ) -> set[str]:
        """Return the keys that are holes, forgotten words, or misspellings."""
        blocked = blocked_in(database)
        forgotten = {key for key in spellings if blocked and state.digest(key) in blocked}
        vouched = "SELECT 1 FROM words WHERE key = ? AND (added OR (votes AND form != key))"
        misspelled = {
            key
            for key in self._misspellings.among(spellings)
            if not database.execute(vouched, [key]).fetchone()  # Added, or known as a name.
        }
        return {UNKNOWN} | forgotten | misspelled


def _add_grams(database: sqlite3.Connection, packed: np.ndarray, weight: float) -> None:
    """Add `weight` for each of `packed`. One statement serves all that are equally frequent."""
    distinct, counts = np.unique(packed, return_counts=True)
    for times in np.unique(counts).tolist():
        chosen = json.dumps(distinct[counts == times].tolist())
        database.execute(_ADD_GRAMS, [chosen, times * weight])


def _votes(stream: np.ndarray, forms: list[str], keys: list[str]) -> dict[str, Spelling]:
    """Return each key's commonest spelling inside a sentence, and its lead over the others."""
    telling = stream[~np.array([key in WRAPPERS for key in keys])[stream]]
    inside = ~np.array([key in _BEFORE_A_CAPITAL for key in keys])[telling[:-1]]
    counts = np.bincount(telling[1:][inside], minlength=len(forms)).tolist()
    votes: dict[str, Spelling] = {}
    for times, form, key in sorted(zip(counts, forms, keys, strict=True), reverse=True):
        best, lead = votes.get(key, (form, 2 * times))
        votes[key] = best, max(0, lead - times)
    return votes


def _batches(texts: Iterable[tuple[str, Source]]) -> Iterator[list[Line]]:
    batch, size = [], 0
    for text, source in texts:
        seen: Counter[str] = Counter()
        for match in _LINE.finditer(text):
            if line := " ".join(match[0].split()):
                seen[line] += 1
                batch.append(Line(line, seen[line], source))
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
