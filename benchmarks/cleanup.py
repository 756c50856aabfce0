"""`python -m benchmarks.cleanup FOLDER`: errors removed and damage done, beside symspellpy."""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.table import print_table
from builder.cleanup.dictation import read_table
from oracle_desktop import Cleanup, Oracle
from oracle_desktop.text.tokens import WORD

Row = tuple[str, str]
_GROUPS = ("garbled", "modern", "typos")
_BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("’", "'"))


def errors_in(text: str, meant: str) -> int:
    return int(Levenshtein.distance(words_of(text), words_of(meant)))


def symspell() -> Callable[[str], str]:
    """Take its top suggestion for each unknown lower-case word."""
    from symspellpy import SymSpell, Verbosity

    speller = SymSpell()
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)

    def correct(word: re.Match[str]) -> str:
        found = (
            speller.lookup(word[0], Verbosity.TOP)
            if word[0].islower() and word[0].isalpha()
            else []
        )
        return str(found[0].term) if found else word[0]

    return lambda text: WORD.sub(correct, text)


def score(tables: dict[str, list[Row]], clean: Callable[[str], str]) -> dict[str, float]:
    """Clean each row alone. Shares of errors removed are averaged over a group's files."""
    clean("warm up")
    removed: dict[str, list[float]] = {group: [] for group in _GROUPS}
    result, seconds, words = {}, 0.0, 0
    for name, rows in tables.items():
        began = time.perf_counter()
        cleaned = [clean(heard) for heard, _ in rows]
        seconds += time.perf_counter() - began
        words += (size := sum(len(words_of(heard)) for heard, _ in rows))
        before = sum(errors_in(*row) for row in rows)
        after = sum(errors_in(text, meant) for text, (_, meant) in zip(cleaned, rows, strict=True))
        if name == "already-right":
            result["damage per 1,000"] = 1000 * (after - before) / size
        else:
            removed[name.partition("-")[0]].append(100 * (before - after) / before)
    shares = {
        f"{group} removed %": float(np.mean(found)) for group, found in removed.items() if found
    }
    return shares | result | {"words/s": words / seconds}


def review(rows: list[Row], cleanups: dict[str, Cleanup]) -> dict[str, dict[str, float]]:
    """Say how often a correction marks a real error, and how often it has the right word."""
    found = []
    for heard, meant in rows:
        before, words = errors_in(heard, meant), words_of(heard)
        kept = Levenshtein.editops(words, words_of(meant)).as_matching_blocks()
        matched = {place for start, _, size in kept for place in range(start, start + size)}
        for fix in cleanups[heard].corrections:
            first = len(words_of(heard[: fix.start]))
            wrong = not matched.issuperset(range(first, first + len(words_of(fix.original))))
            tried = (heard[: fix.start] + new + heard[fix.end :] for new in fix.alternatives[:3])
            right = [errors_in(text, meant) < before for text in tried]
            found.append((fix.applied, fix.confidence, wrong, right[0], any(right)))
    applied, confidence, wrong, first, three = np.array(found, float).T
    groups = {"applied": applied > 0, "offered": applied == 0}
    for low, high in pairwise(_BANDS):
        groups[f"confidence {low} to {min(high, 1)}"] = (low <= confidence) & (confidence < high)
    return {
        name: {
            "count": chosen.sum(),
            "real error %": 100 * wrong[chosen].mean(),
            "first right %": 100 * first[chosen].mean(),
            "right in three, of real errors %": 100 * three[chosen].sum() / wrong[chosen].sum(),
        }
        for name, chosen in groups.items()
        if wrong[chosen].any()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of .tsv files: id, heard, meant")
    parser.add_argument("--context-model", action="store_true")
    arguments = parser.parse_args()
    tables = {
        path.stem: [(heard, meant) for _, heard, meant in read_table(path, 3)]
        for path in sorted(arguments.folder.glob("*.tsv"))
    }
    cleanups: dict[str, Cleanup] = {}
    with tempfile.TemporaryDirectory() as empty, Oracle(empty, arguments.context_model) as oracle:
        ours = score(tables, lambda text: cleanups.setdefault(text, oracle.clean(text)).text)
    print_table({"Oracle Desktop": ours, "symspellpy": score(tables, symspell())})
    print_table(review([row for rows in tables.values() for row in rows], cleanups))


if __name__ == "__main__":
    main()
