"""Remembers the corrections that the user accepts, and takes them back."""

from collections.abc import Callable

from oracle_desktop.learning.private_mode import is_private
from oracle_desktop.learning.screening import Screen
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.storage.profile import Profile, blocked_in
from oracle_desktop.text.terms import LONGEST_TERM, term_key
from oracle_desktop.text.tokens import WORD, word_key

_MOST_WORDS_HEARD = 5


def remember(
    profile: Profile, store: NgramStore, screen: Screen, heard: str, meant: str
) -> Callable[[], None]:
    """Store a correction of words, unless one of them must not be stored.

    Return a function that takes it back, and restores what was remembered before.
    """
    meant = " ".join(meant.split())
    own = profile.own_words(store.key_frequency).get(word_key(meant))
    to_screen = heard.split() if own else heard.split() + meant.split()
    if (
        is_private()
        or not 1 <= len(heard.split()) <= _MOST_WORDS_HEARD
        or len(heard) > LONGEST_TERM
        or set(word_key(meant).split()) <= set(word_key(heard).split())  # It only tidies.
        or not all(WORD.fullmatch(word) and screen.chunk(word) for word in to_screen)
    ):
        return lambda: None
    key, meant = term_key(heard), own or _usual_case(store, heard, meant)
    with profile.writing() as (database, state):
        words = [*key.split(), *word_key(meant).split(), word_key(meant)]
        if not blocked_in(database).isdisjoint(map(state.digest, words)):
            return lambda: None
        earlier = database.execute("SELECT * FROM corrections WHERE heard = ?", [key]).fetchall()
        database.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?)", [key, meant])

    def take_back() -> None:
        with profile.writing(erasing=True) as (database, _):
            delete = "DELETE FROM corrections WHERE heard = ? AND meant = ?"
            if database.execute(delete, [key, meant]).rowcount:  # Else it has been changed since.
                database.executemany("INSERT INTO corrections VALUES (?, ?)", earlier)

    return take_back


def _usual_case(store: NgramStore, heard: str, meant: str) -> str:
    """Undo a capital that `meant` has only because it opened a sentence."""
    vocabulary, key = store.vocabulary, word_key(meant.split()[0])
    plain = vocabulary.is_known(key) and vocabulary.forms[vocabulary.ids[key]].islower()
    return meant.lower() if plain and heard[0].isupper() else meant
