"""What one user has taught the editor: words, snippets and corrections."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.profile_database import ProfileDatabase
from oracle_desktop.text.terms import PhraseFinder, term_key, tidy_term
from oracle_desktop.text.tokens import WORD, is_word, word_key

ID_BITS = 21
ID_MASK = (1 << ID_BITS) - 1
"""A gram is three word ids in one integer: the word lowest, then the one or two before it."""
NEARBY = ID_MASK
"""No word has this id. In the middle of a gram it means that the last word came soon after."""

REPEATED = 2
"""A word that the database lacks is the user's own after this many uses."""
IS_OWN = f"(added OR (uses >= {REPEATED} AND NOT misspelled))"
"""In SQL, whether a row of `words` counts although the database may lack the word."""
LONGEST_SNIPPET = 10_000

_RARE_NAME = 2e-6
"""A repeated name is the user's own if it is rarer than this in the database."""
_ADDED_VOTES = 9
"""The lead that the spelling of an added word is given over all others."""


class Profile(ProfileDatabase):
    def words(self, search: str = "", limit: int = -1) -> list[tuple[str, int]]:
        """Return the stored words that contain `search`, with their uses, the newest first."""
        return self.query(
            "SELECT form, uses FROM words WHERE instr(key, ?) AND (added OR key >= 'a') "
            "ORDER BY id DESC LIMIT ?",  # The keys of marks all sort before "a".
            [word_key(search).encode(errors="replace").decode(), limit],
        )

    def own_words(self, frequency: Callable[[str], float]) -> dict[str, str]:
        """Return, by key, the user's terms, given each key's frequency in the bundled database.

        They are what was added, unknown words that were repeated or put in a snippet or an added
        phrase, and rare names that were repeated.
        """
        rows = self.query(f"SELECT key, form, added, votes FROM words WHERE {IS_OWN}")
        phrases = [*self.snippets().values(), *(form for _, form, added, _ in rows if added)]
        state, blocked = self.state(), self.blocked()
        own = {
            key: form
            for form in WORD.findall(" ".join(phrases))
            if not frequency(key := word_key(form))
            and not (blocked and state.digest(key) in blocked)
        }
        for key, form, added, votes in rows:
            is_name = votes >= REPEATED and form != key
            if added or (is_word(key) and frequency(key) <= _RARE_NAME * is_name):
                own[key] = form
        return own

    def added_keys(self) -> set[str]:
        return {key for (key,) in self.query("SELECT key FROM words WHERE added")}

    def add_word(self, word: str) -> None:
        """Make a word or phrase the user's own at once, and allow it again if it was forgotten."""
        self.add_words([word])

    def add_words(self, words: Iterable[str]) -> None:
        """Add all of `words` in one write, or none if one is unusable."""
        forms = {word_key(form): form for form in map(tidy_word, words)}
        with self.writing() as (database, state):
            database.executemany(
                "DELETE FROM blocked WHERE digest = ?",
                ([state.digest(key)] for key in _with_possessives(forms)),
            )
            database.executemany(
                "INSERT INTO words (key, form, votes, uses, weight, added, revision) "
                "VALUES (?, ?, ?, 0, 0, 1, ?) ON CONFLICT (key) DO UPDATE SET added = 1, "
                "form = excluded.form, votes = excluded.votes, revision = excluded.revision",
                ([key, form, _ADDED_VOTES, state.revision] for key, form in forms.items()),
            )

    def forget(self, word: str) -> None:
        """Erase a word or phrase, and neither learn nor suggest it until it is added again."""
        self.forget_words([word])

    def forget_words(self, words: Iterable[str]) -> None:
        keys = _with_possessives(word_key(tidy_word(word)) for word in words)
        with self.writing(erasing=True) as (database, state):
            database.executemany(
                "INSERT OR IGNORE INTO blocked VALUES (?)", ([state.digest(key)] for key in keys)
            )
            database.execute("CREATE TEMP TABLE gone (id INTEGER PRIMARY KEY)")
            database.executemany(
                "INSERT INTO gone SELECT id FROM words WHERE key = ?", ([key] for key in keys)
            )
            database.execute("DELETE FROM words WHERE id IN gone")
            database.execute(
                f"DELETE FROM grams WHERE gram & {ID_MASK} IN gone "
                f"OR gram >> {ID_BITS} & {ID_MASK} IN gone OR gram >> {2 * ID_BITS} IN gone"
            )
            finder = PhraseFinder(keys)
            for heard, meant in database.execute("SELECT * FROM corrections").fetchall():
                if any(finder.find(f"{heard}\n\n{meant}")):
                    database.execute("DELETE FROM corrections WHERE heard = ?", [heard])

    def blocked(self) -> set[int]:
        """Return the `State.digest` of each forgotten word. A write uses `blocked_in` instead."""
        return {digest for (digest,) in self.query("SELECT digest FROM blocked")}

    def snippets(self) -> dict[str, str]:
        return dict(self.query("SELECT abbreviation, phrase FROM snippets ORDER BY 1"))

    def set_snippet(self, abbreviation: str, phrase: str) -> None:
        self.set_snippets({abbreviation: phrase})

    def set_snippets(self, phrases: Mapping[str, str]) -> None:
        self._replace("snippets", {term_key(k): checked_phrase(v) for k, v in phrases.items()})

    def remove_snippet(self, *abbreviations: str) -> None:
        self._remove("snippets", "abbreviation", abbreviations)

    def corrections(self) -> dict[str, str]:
        return dict(self.query("SELECT heard, meant FROM corrections ORDER BY 1"))

    def set_correction(self, heard: str, meant: str) -> None:
        self.set_corrections({heard: meant})

    def set_corrections(self, meanings: Mapping[str, str]) -> None:
        rows = {term_key(k): " ".join(checked_phrase(v).split()) for k, v in meanings.items()}
        self._replace("corrections", rows)

    def remove_correction(self, *heard: str) -> None:
        self._remove("corrections", "heard", heard)

    def _replace(self, table: str, rows: Mapping[str, str]) -> None:
        with self.writing() as (database, _):
            database.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", rows.items())

    def _remove(self, table: str, column: str, terms: Iterable[str]) -> None:
        keys = [[term_key(term)] for term in terms]
        with self.writing(erasing=True) as (database, _):
            database.executemany(f"DELETE FROM {table} WHERE {column} = ?", keys)

    def wipe(self) -> None:
        """Erase everything, along with any damaged copies that were set aside."""
        tables = "words grams snippets corrections blocked sources passages old_passages"
        with self.writing(erasing=True) as (database, _):
            for table in tables.split():
                database.execute(f"DELETE FROM {table}")
            database.execute("UPDATE state SET learned = 0")
            for aside in self.path.parent.glob("profile.damaged-*"):
                aside.unlink()


def blocked_in(database: sqlite3.Connection) -> set[int]:
    """Read the forgotten words inside a write, where a failure stops the write too."""
    return {digest for (digest,) in database.execute("SELECT digest FROM blocked")}


def tidy_word(word: str) -> str:
    """Return a word or phrase as My Words stores it, or say why it cannot."""
    word = tidy_term(word)
    if not (any(map(str.isalnum, word)) and is_word(word.lower())):
        raise OracleError(f"“{word}” is not a word or a phrase.")
    return word


def checked_phrase(phrase: str) -> str:
    """Return the text of a snippet or correction, or say why it cannot be stored."""
    if not phrase.strip() or len(phrase) > LONGEST_SNIPPET:
        raise OracleError(f"The text to put in needs 1 to {LONGEST_SNIPPET:,} characters.")
    try:
        phrase.encode()
    except UnicodeEncodeError as error:
        place = error.start + 1
        raise OracleError(f"Character {place} of the text is half of a character.") from error
    return phrase


def _with_possessives(keys: Iterable[str]) -> set[str]:
    return {key + ending for key in keys for ending in ("", "'s")}
