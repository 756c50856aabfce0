"""`python -m builder.gibberish`: trains the detector on real words and simulated mashing."""

import argparse
import random
import string
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from builder.bundle import amending, built_so_far, put_network
from builder.cleanup.pronunciations import CMUDICT, read_pronunciations
from builder.cleanup.training import train
from builder.command import run
from builder.corpus import read_corpus
from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.wordlikeness import FEATURE_SETS, INPUTS, WIDTH, features, letters_of
from oracle_desktop.predict.spelling.lexicon import DRUG, NAME, Lexicon
from oracle_desktop.storage.bundle import Bundle

_HIDDEN = 28
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (x + 0.3 * y, y) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}
_NEIGHBOURS = {
    key: [other for other, (u, v) in _KEYS.items() if abs(x - u) <= 1.4 and abs(y - v) <= 1]
    for key, (x, y) in _KEYS.items()
}


def real_words(corpus: Path, cmudict: Path, lexicon: Lexicon) -> list[str]:
    """Return dictionary words, and more than once the names and drugs, which are harder."""
    listed = lexicon.words[lexicon.rarity <= 80], lexicon.words[lexicon.flags & (NAME | DRUG) > 0]
    # The corpus has names from far more languages than the dictionaries do.
    spellings = {spelling for source in read_corpus(corpus) for spelling in source.spellings}
    names = sorted(
        name for name in spellings if name.isalpha() and name.istitle() and len(name) > 3
    )
    words = [
        *(word.decode() for part in listed for word in part),
        *names,
        *read_pronunciations(cmudict),
    ]
    return [word for word in map(letters_of, words) if set(word) & set("aeiouy") and len(word) > 1]


def mash(chance: random.Random) -> str:
    """Simulate fingers that wander, roll along a row, drum on a few keys or land anywhere."""
    length = chance.randint(3, 9) if chance.random() < 0.3 else chance.randint(7, 22)
    style = chance.random()
    if style < 0.2:
        return "".join(chance.choices(string.ascii_lowercase, k=length))
    if style < 0.35:
        keys = chance.sample(chance.choice((*_ROWS, string.ascii_lowercase)), chance.randint(2, 7))
        return "".join(chance.choices(keys, k=length + 2))
    if style < 0.4:
        return (mash(chance)[: chance.randint(1, 4)] * 24)[: length + 3]
    if style < 0.55:
        rolls = ""
        while len(rolls) < length:
            row = chance.choice(_ROWS)[:: chance.choice((1, 1, -1))]
            start = chance.choice((0, chance.randrange(len(row) - 2)))
            rolls += row[start : start + chance.randint(2, 7)]
        return rolls
    hands = [chance.choice("asdfasdfwerzxcvg"), chance.choice("jkljklhuiopnm")]
    hand, switching, text = chance.randrange(2), chance.uniform(0.1, 0.7), ""
    while len(text) < length:
        hand ^= chance.random() < switching
        hands[hand] = chance.choice(_NEIGHBOURS[hands[hand]])
        text += hands[hand]
    return text


def train_detector(words: list[str], sets: Sequence[str] = FEATURE_SETS) -> Network:
    chance, known = random.Random(0), set(words)
    mashed = [text for _ in words if (text := mash(chance)) not in known]
    rows = [tuple(map(np.array, features(text, sets))) for text in words + mashed]
    inputs, values = (np.concatenate(column) for column in zip(*rows, strict=True))
    ends = np.cumsum([0, *(len(row[0]) for row in rows)])
    matrix = csr_array((values.astype(np.float32), inputs, ends), (len(rows), WIDTH))
    numbers = np.arange(len(rows))
    return train(matrix, numbers < len(words), numbers, [_HIDDEN], epochs=2, decay=0.2)


def build(corpus: Path, cmudict: Path, output: Path) -> None:
    with closing(Bundle(built_so_far(output), "cleanup")) as bundle:
        detector = train_detector(real_words(corpus, cmudict, Lexicon(bundle)))
    detector.layers = [layer.astype(np.float16) for layer in detector.layers]
    with amending(output) as database:
        put_network(database, "gibberish", detector, INPUTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.gibberish", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of text, for its names")
    parser.add_argument("--cmudict", type=Path, default=CMUDICT)
    parser.add_argument("--output", type=Path, default=CLEANUP_DATABASE)
    run(parser, build)
