"""What one user has taught the editor, in a SQLite file that several programs may share."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profile_file
from oracle_desktop.storage.profile_file import DamagedProfile, ProfileError
from oracle_desktop.text.tokens import LONGEST_WORD, WORD, is_word, tokenize, word_key

ID_BITS = 21
ID_MASK = (1 << ID_BITS) - 1
"""A gram is three word ids in one integer: the word lowest, then the one or two before it."""

REPEATED = 2
"""A word that the database lacks is the user's own after this many uses."""
LONGEST_SNIPPET = 10_000


class State(NamedTuple):
    salt: bytes = b""
    learned: int = 0
    revision: int = 0
    era: int = 0

    def digest(self, text: str) -> int:
        """Stand in for a text that must be recognised again but not be readable."""
        digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=7, key=self.salt)
        return int.from_bytes(digest.digest())


class Profile:
    """Reading never fails: a profile that is missing or unusable reads as empty."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / profile_file.FILE_NAME
        self._name = str(self.path)  # Looked for on every key, which a Path makes slow.
        self.notices: list[str] = []
        """What the user should be told. Whoever shows them removes them."""
        self._reader: sqlite3.Connection | None = None
        self._unusable = False
        self._opened = 0
        self._lock = threading.RLock()

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            try:
                if self._reader is None:
                    if self._unusable or not os.access(self._name, os.F_OK):
                        return []
                    self._reader = profile_file.connect(self.path)
                    self._opened += 1
                return self._reader.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                self._recover(profile_file.translate(self.path, error))
            except ProfileError as error:
                self._recover(error)
            return []

    def _recover(self, error: ProfileError) -> None:
        self.close()
        try:
            if not isinstance(error, DamagedProfile):
                raise error
            if aside := profile_file.set_aside(self.path):
                self.notices.append(
                    f"Your profile was damaged. It was set aside as {aside}, and a new one begun."
                )
        except ProfileError as lasting:
            self._unusable = True
            self.notices.append(str(lasting))

    def version(self) -> object:
        """Return a value that changes whenever any program writes to the profile."""
        rows = self.query("PRAGMA data_version")
        return rows and (self._opened, rows)

    def state(self) -> State:
        rows = self.query("SELECT salt, learned, revision, era FROM state")
        return State(*rows[0]) if rows else State()

    @contextmanager
    def writing(self, *, erasing: bool = False) -> Iterator[tuple[sqlite3.Connection, State]]:
        """Make one all-or-nothing change. With `erasing`, what it deletes leaves no trace."""
        self.state()  # Sets a damaged file aside.
        try:
            with (
                profile_file.reporting(self.path),
                closing(profile_file.connect(self.path)) as database,
            ):
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    [state] = database.execute(
                        "UPDATE state SET revision = revision + 1, era = era + ? RETURNING *",
                        [erasing],
                    )
                    yield database, State(*state)
                if erasing:
                    database.execute("VACUUM")
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except DamagedProfile as error:
            with self._lock:
                self._recover(error)
            raise

    def words(self, search: str = "", limit: int = -1) -> list[tuple[str, int]]:
        """Return the stored words that contain `search`, with their uses, the newest first."""
        rows = self.query(
            "SELECT form, uses FROM words WHERE instr(key, ?) AND key >= 'a' "
            "ORDER BY id DESC LIMIT ?",
            [word_key(search), limit],
        )
        return [row for row in rows if is_word(row[0])]

    def own_words(self, is_known: Callable[[str], bool]) -> dict[str, str]:
        """Return, by key, the added words, and the unknown ones repeated or put in a snippet."""
        phrases = " ".join(self.snippets().values())
        state, blocked = self.state(), self.blocked()
        rows = [(word_key(form), form, False) for form in WORD.findall(phrases)]
        rows = [row for row in rows if state.digest(row[0]) not in blocked]
        rows += self.query(f"SELECT key, form, added FROM words WHERE added OR uses >= {REPEATED}")
        return {key: form for key, form, added in rows if added or not is_known(key)}

    def add_word(self, word: str) -> None:
        """Make `word` the user's own at once, and allow it again if it was forgotten."""
        key = _key_of(word)
        with self.writing() as (database, state):
            database.execute("DELETE FROM blocked WHERE digest = ?", [state.digest(key)])
            database.execute(
                "INSERT INTO words (key, form, votes, uses, weight, added, revision) "
                "VALUES (?1, ?2, 9, 0, 0, 1, ?3) "
                "ON CONFLICT (key) DO UPDATE SET form = ?2, votes = 9, added = 1, revision = ?3",
                [key, word.strip().replace("’", "'"), state.revision],
            )

    def forget(self, word: str) -> None:
        """Erase `word`, and neither learn nor suggest it until it is added again."""
        stem = _key_of(word)
        keys = {stem, f"{stem}'s"}
        with self.writing(erasing=True) as (database, state):
            for key in keys:
                database.execute("INSERT OR IGNORE INTO blocked VALUES (?)", [state.digest(key)])
                removed = database.execute("DELETE FROM words WHERE key = ? RETURNING id", [key])
                for row in removed.fetchall():
                    database.execute(
                        f"DELETE FROM grams WHERE ? IN "
                        f"(gram & {ID_MASK}, gram >> {ID_BITS} & {ID_MASK}, gram >> {2 * ID_BITS})",
                        row,
                    )
            for heard, meant in database.execute("SELECT * FROM corrections").fetchall():
                if any(key in keys for _, _, key in tokenize(f"{heard} {meant}")):
                    database.execute("DELETE FROM corrections WHERE heard = ?", [heard])

    def blocked(self) -> set[int]:
        """Return the `State.digest` of each forgotten word."""
        return {digest for (digest,) in self.query("SELECT digest FROM blocked")}

    def snippets(self) -> dict[str, str]:
        return dict(self.query("SELECT abbreviation, phrase FROM snippets ORDER BY 1"))

    def set_snippet(self, abbreviation: str, phrase: str) -> None:
        if not phrase.strip() or len(phrase) > LONGEST_SNIPPET:
            raise OracleError(f"A snippet needs a phrase of 1 to {LONGEST_SNIPPET:,} characters.")
        self._replace("snippets", _key_of(abbreviation), phrase)

    def remove_snippet(self, abbreviation: str) -> None:
        with self.writing(erasing=True) as (database, _):
            database.execute(
                "DELETE FROM snippets WHERE abbreviation = ?", [word_key(abbreviation)]
            )

    def corrections(self) -> dict[str, str]:
        return dict(self.query("SELECT heard, meant FROM corrections ORDER BY 1"))

    def set_correction(self, heard: str, meant: str) -> None:
        keys = [_key_of(word) for word in heard.split()]
        if not (1 <= len(keys) <= 2 and meant.strip()):
            raise OracleError("A correction needs the one or two words heard, and what was meant.")
        self._replace("corrections", " ".join(keys), " ".join(meant.split()))

    def remove_correction(self, heard: str) -> None:
        with self.writing(erasing=True) as (database, _):
            database.execute("DELETE FROM corrections WHERE heard = ?", [word_key(heard)])

    def _replace(self, table: str, key: str, value: str) -> None:
        with self.writing() as (database, _):
            database.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", [key, value])

    def wipe(self) -> None:
        """Erase everything, along with any damaged copies that were set aside."""
        with self.writing(erasing=True) as (database, _):
            for table in ("words", "grams", "snippets", "corrections", "blocked", "passages"):
                database.execute(f"DELETE FROM {table}")
            database.execute("UPDATE state SET learned = 0")
            for aside in self.path.parent.glob("profile.damaged-*"):
                aside.unlink()

    def close(self) -> None:
        with self._lock:
            if self._reader is not None:
                self._reader.close()
                self._reader = None


def _key_of(word: str) -> str:
    word = word.strip()
    if not WORD.fullmatch(word) or len(word) > LONGEST_WORD:
        raise OracleError(f"“{word[:60]}” is not one word. Use letters only, without spaces.")
    return word_key(word)
