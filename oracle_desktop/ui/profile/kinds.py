"""The three kinds of entry that My Words shows, and how each is read and changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from oracle_desktop.learning.lists import read_pairs, read_words
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.editing import fields

SHOWN = 500
Entries = Mapping[str, str]
"""By word, abbreviation or words heard, the text beside it."""


@dataclass(frozen=True)
class Kind:
    title: str
    noun: str
    icon: str
    columns: tuple[str, str]
    examples: tuple[str, str]
    """What the two fields show while they are empty."""
    value_lines: int
    """The height of the second field. With 0 there is none."""
    help: str
    when_empty: str
    list_help: str
    read: Callable[[Profile, str], Entries]
    """Returns what matches a search. Past `SHOWN` entries, it need return only one more."""
    read_list: Callable[[str], Entries]
    add: Callable[[Profile, Entries], None]
    remove: Callable[[Profile, list[str]], None]


def _matching(entries: Entries, search: str) -> Entries:
    wanted = search.casefold()
    return {key: text for key, text in entries.items() if wanted in f"{key} {text}".casefold()}


WORDS = Kind(
    title="&Words",
    noun="word",
    icon="book",
    columns=("Word or phrase", "Uses"),
    examples=("A name or term, such as COVID-19", ""),
    value_lines=0,
    help="A word that you remove is erased, and not learned or suggested until you add it again.",
    when_empty="Words appear here as you write and save. Add names and terms below, and they are "
    "suggested, never corrected, and listened for in dictation.",
    list_help="Put one word or phrase on each line, or commas between them.",
    read=lambda profile, search: {
        word: f"{uses:,}" if uses else "Added" for word, uses in profile.words(search, SHOWN + 1)
    },
    read_list=lambda text: dict.fromkeys(read_words(text), ""),
    add=Profile.add_words,
    remove=Profile.forget_words,
)
SNIPPETS = Kind(
    title="&Snippets",
    noun="snippet",
    icon="bubble",
    columns=("Abbreviation", "Phrase"),
    examples=("Abbreviation, such as ;sig", "Its phrase, or a whole reply"),
    value_lines=3,
    help=fields.HELP,
    when_empty="Type an abbreviation, and its phrase is the first suggestion.",
    list_help="On each line put an abbreviation, then a tab, a comma or ->, then its phrase.",
    read=lambda profile, search: _matching(profile.snippets(), search),
    read_list=read_pairs,
    add=Profile.set_snippets,
    remove=lambda profile, keys: profile.remove_snippet(*keys),
)
CORRECTIONS = Kind(
    title="C&orrections",
    noun="correction",
    icon="clean",
    columns=("Heard", "Meant"),
    examples=("What is heard, such as see plus plus", "What you mean, such as C++"),
    value_lines=1,
    help="Cleanup makes these again, but asks first about a drug, a number or a side.",
    when_empty="The corrections that you accept in a review appear here.",
    list_help="On each line put what is heard, then a tab, a comma or ->, then what you mean.",
    read=lambda profile, search: _matching(profile.corrections(), search),
    read_list=read_pairs,
    add=Profile.set_corrections,
    remove=lambda profile, keys: profile.remove_correction(*keys),
)
