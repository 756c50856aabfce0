"""`python -m benchmarks.cleanup.terms DATA`: what own terms do for cleanup, and what they cost."""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.cleanup.errors import errors_in, words_of
from benchmarks.table import print_table
from builder.cleanup.dictation import read_table
from oracle_desktop import Oracle
from oracle_desktop.storage.documents import read_text

MANY = 2000


def lines_of(*paths: Path) -> list[str]:
    return [line for path in paths for line in read_text(path)[0].splitlines() if line.strip()]


def rows_of(path: Path) -> list[tuple[str, str]]:
    return [(heard, meant) for _, heard, meant in read_table(path, 3)]


def many_terms(data: Path, terms: list[str]) -> list[str]:
    """Make `terms` up to `MANY` with real surnames, places and drugs, and then invented brands."""
    real = lines_of(*sorted(data.glob("gibberish/real-*.txt")))
    chance = random.Random(0)
    names = [name for name in real if name.isalpha()]
    brands = [chance.choice(names)[:4].title() + chance.choice(names)[-4:] for _ in range(MANY)]
    return list({term.lower(): term for term in [*terms, *real, *brands]}.values())[:MANY]


@contextmanager
def knowing(terms: list[str]) -> Iterator[Oracle]:
    with tempfile.TemporaryDirectory() as folder, Oracle(folder) as oracle:
        oracle.profile.add_words(terms)
        oracle.clean("to warm up the modles")
        yield oracle


def errors_on_terms(text: str, meant: str, terms: set[str]) -> int:
    """Count the terms of `meant` that `text` has wrong or lacks."""
    words = words_of(meant)
    edits = Levenshtein.editops(words_of(text), words)
    return sum(edit.tag != "delete" and words[edit.dest_pos] in terms for edit in edits)


def removed(oracle: Oracle, rows: list[tuple[str, str]], terms: list[str]) -> dict[str, float]:
    keys = {term.lower() for term in terms}
    cleaned = [(oracle.clean(heard).text, meant) for heard, meant in rows]
    on_terms = [sum(errors_on_terms(*row, keys) for row in table) for table in (rows, cleaned)]
    overall = [sum(errors_in(*row) for row in table) for table in (rows, cleaned)]
    return {
        "errors on terms": on_terms[0],
        "removed %": 100 * (1 - on_terms[1] / on_terms[0]),
        "of all errors %": 100 * (1 - overall[1] / overall[0]),
    }


def cost(terms: list[str], right: list[str]) -> dict[str, float]:
    with knowing(terms) as oracle:
        began = time.process_time()
        found = [fix for line in right for fix in oracle.clean(line).corrections]
        by_line = time.process_time() - began
    with knowing(terms) as oracle:
        began = time.process_time()
        oracle.clean("\n".join(right))
        whole = time.process_time() - began
    words = sum(len(words_of(line)) for line in right)
    return {
        "changes": sum(fix.applied for fix in found),
        "offers": sum(not fix.applied for fix in found),
        "words/s, a line a call": words / by_line,
        "words/s, whole": words / whole,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that has terms/, typing/, gibberish/")
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    arguments = parser.parse_args()
    data, folder = arguments.data, arguments.data / "terms" / arguments.part
    terms = lines_of(folder / "terms.txt")
    many, table = many_terms(data, terms), {}
    for loaded in (terms, many):
        with knowing(loaded) as oracle:
            for path in sorted(folder.glob("*.tsv")):
                table[f"{path.stem}, {len(loaded):,} terms"] = removed(oracle, rows_of(path), terms)
    print_table(table)

    right = lines_of(*sorted(data.glob(f"typing/{arguments.part}/*.txt")))[:1500]
    if arguments.part == "test":
        right += [meant for _, meant in rows_of(data / "dictation/test/already-right.tsv")]
    print_table({f"right text, {len(t):,} terms": cost(t, right) for t in ([], terms, many)})

    with knowing([]) as oracle:
        began = time.perf_counter()
        for term in many:
            oracle.profile.add_word(term)
        print(f"{len(many):,} calls of add_word take {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main()
