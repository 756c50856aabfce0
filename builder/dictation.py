"""Reads recognisers' output beside what was meant, and lines their words up."""

import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import read_text
from oracle_desktop.text.tokens import WORD, fold, is_word, tokenize, word_key

FOLDS = 3
HABITS = frozenset(
    """um uh er erm ah eh oh hm hmm mm mmm mhm umm uhh ohh ok okay yeah yep yup ya gonna wanna
    gotta kinda sorta dunno cause cuz til alright""".split()
)
"""Transcribers differ over these, so a change to or from one teaches a habit and not a repair."""

_HOMOPHONES = [
    group.split("/")
    for group in """their/there/they're your/you're its/it's to/too/two then/than for/four
    were/where/we're whose/who's affect/effect accept/except lose/loose here/hear know/no knew/new
    right/write weather/whether buy/by week/weak piece/peace quite/quiet of/off one/won see/sea
    our/are hour/our wait/weight whole/hole would/wood threw/through meet/meat past/passed
    break/brake site/sight pain/pane heal/heel advice/advise principal/principle""".split()
]


class Pair(NamedTuple):
    heard: str
    meant: str
    fold: int
    """Rows of one recording share a fold, whichever recogniser heard them."""


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def read_table(path: Path, columns: int) -> Iterator[list[str]]:
    for number, line in enumerate(read_text(path)[0].splitlines(), 1):
        if line.strip():
            if len(row := line.split("\t")) != columns:
                raise OracleError(f"{path}, line {number}: expected {columns} columns, with tabs.")
            yield row


def read_pairs(folder: Path) -> tuple[list[Pair], list[Pair]]:
    """Return the rows of speech, and the single misspellings of spellings.tsv."""
    speech, spellings = [], []
    for path in sorted(folder.glob("*.tsv")):
        if path.stem == "spellings":
            spellings = [Pair(wrong, right, fold_of(wrong)) for wrong, right in read_table(path, 2)]
        else:
            for name, heard, meant in read_table(path, 3):
                speech.append(Pair(heard, meant, fold_of(name.rpartition("-")[0])))
    if not speech:
        raise OracleError(f"There are no .tsv files of id, heard and meant in {folder}.")
    return speech, spellings


def words_of(text: str) -> list[str]:
    return [key for _, _, key in tokenize(text) if is_word(key) or key == "<num>"]


def confusions(pair: Pair) -> Iterator[tuple[str, str]]:
    """Yield what was heard and meant, wherever one or two words stand for one or two."""
    heard, meant = words_of(pair.heard), words_of(pair.meant)
    i = j = 0
    for a, b, size in Levenshtein.editops(heard, meant).as_matching_blocks():
        old, new = heard[i:a], meant[j:b]
        i, j = a + size, b + size
        if len(old) == len(new):
            parts = [([wrong], [right]) for wrong, right in zip(old, new, strict=True)]
        else:
            parts = [(old, new)] if len(old) + len(new) == 3 and old and new else []
        for old, new in parts:
            wrong, right = " ".join(old), " ".join(new)
            near = Levenshtein.normalized_distance(wrong, right) <= 0.67
            if near and "<" not in wrong + right and HABITS.isdisjoint(old + new):
                yield wrong, right


def mistyped(speech: list[Pair], spellings: list[Pair]) -> list[Pair]:
    """Put misspellings, slips and homophones into right sentences, which speech data lacks."""
    chance = random.Random(0)
    wrong_ways = defaultdict(list)
    for wrong, right, part in spellings:
        wrong_ways[right, part].append(wrong)
    alike = {
        word: [other for other in group if other != word] for group in _HOMOPHONES for word in group
    }

    def spoil(match: re.Match[str], part: int) -> str:
        word, roll = match[0], chance.random()
        key = word_key(word)
        if key in alike and roll < 0.03:
            new = chance.choice(alike[key])
        elif key != fold(key) and roll < 0.06:
            new = fold(key)
        elif (key, part) in wrong_ways and roll < 0.025:
            new = chance.choice(wrong_ways[key, part])
        elif len(key) > 2 and word.islower() and roll < 0.008:
            new = _slip(key, chance)
        else:
            return word
        return new.capitalize() if word[0].isupper() else new

    pairs = []
    for meant, part in sorted({(pair.meant, pair.fold) for pair in speech}):
        heard = WORD.sub(lambda match, part=part: spoil(match, part), meant)  # type: ignore[misc]
        heard = re.sub(r"(?<=[a-z]) (?=[a-z])", lambda _: " " * (chance.random() > 0.001), heard)
        pairs.append(Pair(heard, meant, part))
    return pairs


def _slip(word: str, chance: random.Random) -> str:
    cut = chance.randrange(1, len(word))
    head, letter, tail = word[:cut], word[cut], word[cut + 1 :]
    other = chance.choice("aeiou" if letter in "aeiou" else "etaoinsrhldcumfgpwybvk")
    swapped = head[:-1] + letter + head[-1] + tail
    return chance.choice(
        [head + tail, head + tail, swapped, head + other + tail, head + other + letter + tail,
         head + letter + letter + tail]
    )  # fmt: skip
