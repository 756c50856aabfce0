"""`python -m benchmarks.prediction.exact TEXTS`: the keys that the exact text needs.

A capital costs two keys, and any other character one. A word is taken only if it is offered in the
right case. The typist knows the automatic keys: they leave out what will be added, and press
Backspace after what should not have been. An ending is a second key after its word.
"""

import argparse
import re
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from benchmarks.prediction.savings import read_documents
from benchmarks.table import print_table
from oracle_desktop import Oracle
from oracle_desktop.text.editing.automatic import Aid, type_out
from oracle_desktop.text.recent import recent
from oracle_desktop.text.spacing import gives_way, needs_space
from oracle_desktop.text.tokens import WORD

_REST_OF_RUN = re.compile(r"\S*")


class Help(NamedTuple):
    bar: bool = False
    aids: Collection[Aid] = ()
    endings: bool = False


def keys_in(text: str) -> int:
    return len(text) + sum(map(str.isupper, text))


def outcome(before: str, keys: str, aids: Collection[Aid]) -> str:
    """Return what `keys`, and then a space, add to the line `before`."""
    return type_out(keys + " ", aids, before)[len(before) :]


def automatic_savings(before: str, word: str, rest: str, aids: Collection[Aid]) -> tuple[int, int]:
    """Return the keys saved on the space before a typed word, and on its first letter."""
    line, lower = before.rpartition("\n")[2], word[0].lower() + word[1:]
    if outcome(line, lower + rest, aids).startswith(word):
        capital = int(lower != word)
    else:
        capital = 0 if outcome(line, word + rest, aids).startswith(word) else -1
    unspaced = line.removesuffix(" ")
    return int(unspaced != line and outcome(unspaced, word + rest, aids).startswith(" ")), capital


def keys_to_take(oracle: Oracle, before: str, word: str, endings: bool) -> tuple[int, int] | None:
    """Return how many letters must be typed before `word` can be taken, and the keys to take it."""
    for typed in range(len(word)):
        offered = [found.text for found in oracle.suggest(before + word[:typed], keep_typed=True)]
        if word in offered:
            return typed, 1
        for stem in offered if endings and len(word) - typed > 1 else ():
            if word.startswith(stem[:-1]) and any(
                form.word == word for form in oracle.endings(before + stem)
            ):
                return typed, 2
    return None


def keys_for(document: str, oracle: Oracle, using: Help) -> int:
    keys = keys_in(document)
    for match in WORD.finditer(document):
        word, before = match[0], recent(document, match.start())
        rest, following = _REST_OF_RUN.match(document, match.end()), document[match.end() :][:1]
        assert rest
        space, capital = automatic_savings(before, word, rest[0], using.aids)
        taking = keys_to_take(oracle, before, word, using.endings) if using.bar else None
        if taking:
            typed, presses = taking
            line = before.rpartition("\n")[2] + word + " "
            unwanted_space = following.strip() and not gives_way(line, following)
            keys += presses + bool(unwanted_space) - keys_in(word[typed:]) - (following == " ")
            if not typed:  # A taken word brings its own capital, and its space after a mark.
                after_mark = needs_space(before[:-1]) and not before[-2:-1].isalnum()
                space, capital = int(before.endswith(" ") and after_mark), 0
        keys -= space + capital
    return keys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a .txt file, or a folder of them")
    parser.add_argument("--context-model", action="store_true")
    arguments = parser.parse_args()
    documents = read_documents(arguments.path)
    ways = {
        "No help": Help(),
        "Automatic keys": Help(aids=set(Aid)),
        "Suggestions": Help(bar=True),
        "Suggestions and automatic keys": Help(bar=True, aids=set(Aid)),
        "Those and endings": Help(bar=True, aids=set(Aid), endings=True),
    }
    with tempfile.TemporaryDirectory() as home, Oracle(home, arguments.context_model) as oracle:
        keys = {
            name: sum(keys_for(document, oracle, using) for document in documents)
            for name, using in ways.items()
        }
    print_table(
        {
            name: {"keys": count, "saved %": 100 * (1 - count / keys["No help"])}
            for name, count in keys.items()
        }
    )


if __name__ == "__main__":
    main()
