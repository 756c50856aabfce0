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
from builder.corpus import read_file
from oracle_desktop import Cleanup, Oracle
from oracle_desktop.text.tokens import WORD

Row = tuple[str, str]
_GROUPS = ("garbled", "modern", "typos")
_SOUND_CHARACTERS = 120_000
"""How much is taken of each well-written file."""
_REAL_TYPOS = Path(__file__).with_name("typos.tsv")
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


def documents(path: Path) -> list[str]:
    """Return the last documents of a .txt or .txt.xz file, in which blank lines part them."""
    text = read_file(path)
    return text[max(0, text.rfind("\n", 0, -_SOUND_CHARACTERS)) :].split("\n\n")


def changes_to_sound_text(paths: list[Path], oracle: Oracle) -> dict[str, dict[str, float]]:
    """Count the changes applied to each file but for its real typos, and print each of them."""
    typos = {tuple(line.split("\t")) for line in _REAL_TYPOS.read_text("utf-8").splitlines()}
    counts = {}
    for path in paths:
        words = mended = changed = 0
        for text in documents(path):
            words += len(words_of(text))
            for fix in oracle.clean(text).corrections:
                pair = tuple(
                    " ".join(words_of(side)) for side in (fix.original, fix.alternatives[0])
                )
                mended += fix.applied and pair in typos
                if fix.applied and pair not in typos:
                    changed += 1
                    around = " ".join(text[max(0, fix.start - 30) : fix.end + 30].split())
                    print(*pair, f"{fix.confidence:.2f}", around, sep="\t")
        counts[path.name.partition(".")[0]] = words, mended, changed
    counts["all"] = np.sum(list(counts.values()), axis=0).tolist()
    return {
        name: {
            "words": words,
            "real typos mended": mended,
            "other changes": changed,
            "per 10,000 words": 10_000 * changed / words,
        }
        for name, (words, mended, changed) in counts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of .tsv files: id, heard, meant")
    parser.add_argument("--context-model", action="store_true")
    parser.add_argument(
        "--sound", type=Path, nargs="+", default=[], metavar="FILE", help="well-written text"
    )
    arguments = parser.parse_args()
    tables = {
        path.stem: [(heard, meant) for _, heard, meant in read_table(path, 3)]
        for path in sorted(arguments.folder.glob("*.tsv"))
    }
    cleanups: dict[str, Cleanup] = {}
    with tempfile.TemporaryDirectory() as empty, Oracle(empty, arguments.context_model) as oracle:
        ours = score(tables, lambda text: cleanups.setdefault(text, oracle.clean(text)).text)
        if arguments.sound:
            print_table(changes_to_sound_text(arguments.sound, oracle))
    print_table({"Oracle Desktop": ours, "symspellpy": score(tables, symspell())})
    print_table(review([row for rows in tables.values() for row in rows], cleanups))
