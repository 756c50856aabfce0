"""Reads and writes a profile's SQLite file, which several programs may share."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from oracle_desktop.storage import profile_file
from oracle_desktop.storage.profile_file import DamagedProfile, ProfileError

_STATE = "SELECT salt, learned, revision, era, unchecked FROM state"
_READING_PATIENCE = 2.0
"""Seconds that a read waits for a lock. Ordinary writes hold none that a read needs."""


class State(NamedTuple):
    salt: bytes = b""
    learned: int = 0
    """How many words were learned."""
    revision: int = 0
    """How many writes were made."""
    era: int = 0
    """Changes whenever anything is removed."""
    unchecked: bool = False
    """Whether the words are from format 1, and have yet to be checked for misspellings."""

    def digest(self, text: str) -> int:
        """Stand in for a text that must be recognised again but not be readable."""
        digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=7, key=self.salt)
        return int.from_bytes(digest.digest())


class Version(NamedTuple):
    """Changes whenever any program writes to the profile."""

    connection: int
    """Changes after a failed read, when nothing that was read before can be built on."""
    data: int


class ProfileDatabase:
    """Reading never fails: a profile reads as empty for as long as it is missing or unusable."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / profile_file.FILE_NAME
        self._name = str(self.path)  # Looked for on every key, which a Path makes slow.
        self.notices: list[str] = []
        """What the user should be told. Whoever shows them removes them."""
        self._reader: sqlite3.Connection | None = None
        self._connections = 0
        self._last_trouble = ""
        self._lock = threading.RLock()

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            try:
                if self._reader is None:
                    if not os.access(self._name, os.F_OK):
                        return []
                    self._reader = profile_file.connect(self.path, _READING_PATIENCE)
                    self._connections += 1
                return self._reader.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                self._recover(profile_file.translate(self.path, error))
            except ProfileError as error:
                self._recover(error)
            return []

    def _recover(self, error: ProfileError) -> None:
        """Set a damaged file aside, or tell of other trouble once. The next read tries afresh."""
        self.close()
        try:
            if not isinstance(error, DamagedProfile):
                raise error
            if aside := profile_file.set_aside(self.path):
                self.notices.append(
                    f"Your profile was damaged. It was set aside as {aside}, and a new one begun."
                )
        except ProfileError as trouble:
            if str(trouble) != self._last_trouble:
                self._last_trouble = str(trouble)
                self.notices.append(self._last_trouble)

    def version(self) -> Version:
        rows = self.query("PRAGMA data_version")
        return Version(self._connections, rows[0][0]) if rows else Version(0, 0)

    def state(self) -> State:
        rows = self.query(_STATE)
        return State(*rows[0]) if rows else State()

    @contextmanager
    def writing(self, *, erasing: bool = False) -> Iterator[tuple[sqlite3.Connection, State]]:
        """Make one all-or-nothing change. With `erasing`, what it deletes leaves no trace."""
        salt = self.state().salt  # Reading sets a damaged file aside.
        try:
            with (
                profile_file.reporting(self.path),
                closing(profile_file.connect(self.path)) as database,
            ):
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    database.execute(
                        "UPDATE state SET revision = revision + 1, era = era + ?", [erasing]
                    )
                    state = State(*database.execute(_STATE).fetchone())
                    yield database, state
                if erasing:
                    database.execute("VACUUM")
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except DamagedProfile as error:
            with self._lock:
                self._recover(error)
            raise
        if state.salt != salt:  # Another program deleted the file that the reader has open.
            self.close()

    def close(self) -> None:
        with self._lock:
            if self._reader is not None:
                self._reader.close()
                self._reader = None
