"""Opens a profile's SQLite file: its format, its migrations, and what to do when it is damaged."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.folders import make_private

if TYPE_CHECKING:
    from sqlite_utils import Database

FILE_NAME = "profile.sqlite"
VERSION = 2
_PATIENCE = 30.0  # Seconds that a write waits for another program's.


class ProfileError(OracleError):
    """The profile cannot be read or written."""


class DamagedProfile(ProfileError):
    """The profile's file is not a sound database."""


def _first_format(database: "Database") -> None:
    state = {"salt": os.urandom(16), "learned": 0, "revision": 0, "era": 0}
    database.table("state").insert(state)
    words = {"id": int, "key": str, "form": str, "votes": int, "uses": int, "weight": float}
    database.create_table("words", {**words, "added": int, "revision": int}, pk="id")
    database.table("words").create_index(["key"], unique=True)
    database.create_table("grams", {"gram": int, "weight": float}, pk="gram")
    database.create_table("snippets", {"abbreviation": str, "phrase": str}, pk="abbreviation")
    database.create_table("corrections", {"heard": str, "meant": str}, pk="heard")
    database.create_table("blocked", {"digest": int}, pk="digest")
    database.create_table("passages", {"digest": int}, pk="digest")
    database.execute("PRAGMA user_version = 1")


def _second_format(database: "Database") -> None:
    """Keys may hold digits, symbols and spaces, and paragraphs are counted for each source."""
    database.table("words").add_column("misspelled", int, not_null_default=0)
    database.table("state").add_column("unchecked", int, not_null_default=0)
    database.execute("UPDATE state SET unchecked = learned > 0")
    database.execute("ALTER TABLE passages RENAME TO old_passages")
    database.create_table("passages", {"digest": int}, pk="digest")
    database.create_table("sources", {"digest": int, "source": int}, pk="digest")
    database.execute("PRAGMA user_version = 2")


def _migrate(connection: sqlite3.Connection) -> None:
    # Imported late: it takes longer than the rest of a command-line suggestion.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("profile")
    migrations(name="1")(_first_format)
    migrations(name="2")(_second_format)
    migrations.apply(Database(connection, execute_plugins=False))


def _locked(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(path.with_name(".lock"), timeout=_PATIENCE, mode=0o600)


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and the disk into the profile's own."""
    try:
        yield
    except OSError as error:
        raise ProfileError(f"Could not use the profile in {path.parent}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise translate(path, error) from error


def translate(path: Path, error: sqlite3.DatabaseError) -> ProfileError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such" in str(error):
        return DamagedProfile(f"{path} is damaged, or is not a profile ({error}).")
    return ProfileError(f"Could not use the profile in {path.parent}: {error}.")


def connect(path: Path, patience: float = _PATIENCE) -> sqlite3.Connection:
    """Open the profile at `path`, creating or upgrading it if need be."""
    with reporting(path):
        make_private(path.parent)
        if not path.exists():  # Closing any descriptor of an open database would drop its locks.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        connection = sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)
        try:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise ProfileError(
                    f"The profile in {path.parent} is from a newer Oracle Desktop and was left "
                    "untouched. Update the app to use it."
                )
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA temp_store = MEMORY")
            connection.execute("PRAGMA synchronous = NORMAL")  # With a WAL, a kill loses nothing.
            if version < VERSION:
                with _locked(path):
                    connection.execute("PRAGMA journal_mode = WAL")
                    _migrate(connection)
        except BaseException:
            connection.close()
            raise
    return connection


def set_aside(path: Path) -> Path | None:
    """Rename a damaged profile and return its new name, unless another program already has."""
    with reporting(path), _locked(path):
        if not path.exists() or is_sound(path):
            return None
        aside = path.with_name(f"profile.damaged-{time.time_ns() // 1_000_000}.sqlite")
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{path}{suffix}")).exists():
                part.replace(f"{aside}{suffix}")
    return aside


def is_sound(path: Path) -> bool:
    """Say whether the file at `path` is a whole profile. A lock or a disk error is raised."""
    try:
        with reporting(path), closing(sqlite3.connect(path, _PATIENCE)) as connection:
            connection.execute("SELECT * FROM state, words, grams, snippets, corrections LIMIT 0")
            return bool(connection.execute("PRAGMA quick_check").fetchone()[0] == "ok")
    except DamagedProfile:
        return False
