"""Keeps track of which paragraphs each file or mail has taught, as salted hashes."""

import hashlib
import sqlite3
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from oracle_desktop.storage.profile_database import State

Source = tuple[str, ...]
"""The names by which one file or mail is known again. Any one of them is enough."""


class SourceNamer:
    """Names the texts of one run over some files."""

    def __init__(self) -> None:
        self._in_mailboxes: Counter[tuple[Path, str]] = Counter()

    def name(self, path: Path, words: str) -> Source:
        """A mail is known by what it says and a document by its place too, so it may be edited."""
        content = hashlib.blake2b(words.encode(errors="replace")).hexdigest()
        if path.suffix.lower() == ".eml":
            return (f"mail {content} {_headers(path)}",)
        if path.name.lower().endswith("mbox"):
            self._in_mailboxes[path, content] += 1
            return (f"mail {content} {self._in_mailboxes[path, content]}",)
        return f"text {content}", f"file {path.resolve()}"


def _headers(path: Path) -> list[bytes]:
    with suppress(OSError), path.open("rb") as mail:
        return list(takewhile(bool, map(bytes.strip, mail)))
    return []


class Ledger:
    """Serves one write."""

    def __init__(self, database: sqlite3.Connection, state: State) -> None:
        self._database = database
        self._digest = state.digest
        self._numbers: dict[Source, int] = {}
        self._has_old = bool(database.execute("SELECT 1 FROM old_passages").fetchone())

    def enter(self, source: Source, paragraph: str) -> bool:
        """Note that `source` taught `paragraph`. Return False if it had before."""
        if self._has_old:  # Format 1 did not record the source.
            query = "SELECT 1 FROM old_passages WHERE digest = ?"
            if self._database.execute(query, [self._digest(paragraph)]).fetchone():
                return False
        if source not in self._numbers:
            self._numbers[source] = self._number(source)
        digest = self._digest(f"{self._numbers[source]} {paragraph}")
        insert = "INSERT OR IGNORE INTO passages VALUES (?)"
        return bool(self._database.execute(insert, [digest]).rowcount)

    def _number(self, source: Source) -> int:
        """Return the number that any name of `source` has, and give it to all of them."""
        digests = list(map(self._digest, source))
        query = "SELECT source FROM sources WHERE digest = ?"
        known = (row[0] for digest in digests for row in self._database.execute(query, [digest]))
        number = next(known, digests[0])
        self._database.executemany(
            "INSERT OR REPLACE INTO sources VALUES (?, ?)", [(digest, number) for digest in digests]
        )
        return number
