"""`python -m builder.lexicon`: the list of valid words, from SCOWL, drug names and the corpus."""

import argparse
import bz2
import pickle
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path
from typing import NoReturn

import numpy as np

from builder.bundle import amending, put_arrays
from builder.command import run
from builder.corpus import Source, read_corpus
from builder.ngrams.vocabulary import count_words
from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.errors import OracleError
from oracle_desktop.predict.spelling.lexicon import (
    ABSENT,
    DRUG,
    MEDICAL,
    NAME,
    REGIONAL,
    WIDTH,
    ZIPF_STEPS,
)
from oracle_desktop.text.tokens import WORD, word_key

_DRUG_RARITY = _TERM_RARITY = 70
_IN_USE = 1.3
"""The least Zipf value for which a string that no dictionary has is kept."""


def read_scowl(folder: Path) -> tuple[dict[str, int], dict[str, int]]:
    """Return the rarity and the flags of each word in SCOWL's final lists."""
    rarity: dict[str, int] = {}
    lower, american = set(), set()
    for path in sorted(folder.glob("*-*.[1-9][05]")):
        size = int(path.suffix[1:])
        for word in path.read_text("utf-8").split():
            key = word_key(word)
            # The short words of the last size are mostly obsolete spellings: "untill", "dont".
            if key.endswith("'s") or not WORD.fullmatch(key) or (size == 95 and len(key) < 10):
                continue
            rarity[key] = min(size, rarity.get(key, ABSENT))
            if word.islower() and size <= 70:
                lower.add(key)
            if path.name.startswith(("english-", "american-")) and size <= 60:
                american.add(key)
    if not rarity:
        raise OracleError(f"There are no SCOWL lists in {folder}. On Debian: apt install scowl")
    flags = dict.fromkeys(rarity, 0)
    for path in sorted(folder.glob("*-*.[1-9][05]")):
        regional = path.name.startswith(("british-", "british_z-", "british_variant_1-"))
        for word in path.read_text("utf-8").split():
            if (key := word_key(word)) in flags:
                flags[key] |= NAME * (not word.islower() and key not in lower)
                flags[key] |= REGIONAL * (regional and key not in american)
    return rarity, flags


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"expected plain data, found {module}.{name}")


def read_drugs() -> list[str]:
    """Return the one-word generic and brand names in `drug-named-entity-recognition`."""
    package = distribution("drug-named-entity-recognition")
    path = package.locate_file("drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2")
    with bz2.open(str(path)) as file:
        names = _PlainUnpickler(file).load()["drug_variant_to_canonical"]
    return [name for name in names if name.isalpha() and len(name) > 4]


def medical_terms(sources: list[Source]) -> Counter[str]:
    """Count the words that the sources named medical-* use far more than the others do."""
    medical: Counter[str] = Counter()
    other: Counter[str] = Counter()
    for source in sources:
        (medical if source.name.startswith("medical-") else other).update(count_words(source))
    ratio = 8 * medical.total() / max(other.total(), 1)
    return Counter({key: n for key, n in medical.items() if n >= 2 and n > ratio * other[key]})


def read_zipf() -> dict[str, float]:
    """Return the Zipf value of each English word in `wordfreq`, which also lists misspellings."""
    from wordfreq import freq_to_zipf, get_frequency_dict

    shares = get_frequency_dict("en", "large")
    return {
        word: freq_to_zipf(share)
        for word, share in shares.items()
        if word.isascii() and WORD.fullmatch(word) and not word.endswith("'s")
    }


def lexicon_arrays(
    rarity: dict[str, int], flags: dict[str, int], zipf: dict[str, float]
) -> dict[str, np.ndarray]:
    """Return the arrays that `Lexicon` reads: the valid words, and the others that are in use."""
    words = {*rarity, *(word for word, value in zipf.items() if value >= _IN_USE)}
    keys = sorted((key for key in words if len(key.encode()) < WIDTH), key=str.encode)
    return {
        "lexicon.words": np.array([key.encode() for key in keys], f"S{WIDTH}"),
        "lexicon.rarity": np.array([rarity.get(key, ABSENT) for key in keys], np.uint8),
        "lexicon.flags": np.array([flags.get(key, 0) for key in keys], np.uint8),
        "lexicon.zipf": np.array([round(zipf.get(key, 0) * ZIPF_STEPS) for key in keys], np.uint8),
    }


def build(corpus: Path, scowl: Path, output: Path) -> None:
    rarity, flags = read_scowl(scowl)
    for drug in read_drugs():
        if rarity.get(drug, ABSENT) > 20:
            rarity[drug] = min(rarity.get(drug, ABSENT), _DRUG_RARITY)
            flags[drug] = flags.get(drug, 0) | MEDICAL | DRUG
    for term, uses in medical_terms(read_corpus(corpus)).items():
        if term not in rarity and uses >= 4 and len(term) >= 7:
            rarity[term] = _TERM_RARITY
        if rarity.get(term, 0) > 10:
            flags[term] = flags.get(term, 0) | MEDICAL
    with amending(output) as database:
        put_arrays(database, lexicon_arrays(rarity, flags, read_zipf()))
    print(f"Wrote {len(rarity):,} valid words to {output}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.lexicon", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of text with medical-* sources")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--output", type=Path, default=CLEANUP_DATABASE)
    run(parser, build)
