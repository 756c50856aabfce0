"""`python -m benchmarks.prediction.spelling TABLE`: how often a poor speller finds their word.

Each row of TABLE holds the text before, the letters written and the word meant, parted by tabs.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.table import print_table
from oracle_desktop import Oracle
from oracle_desktop.text.tokens import word_key


def measure(oracle: Oracle, rows: list[list[str]]) -> dict[str, float]:
    first = in_five = 0
    seconds = []
    oracle.warm_up()
    for before, written, meant in rows:
        oracle.suggest(f"{before} ")  # As in typing, the text before has been read already.
        began = time.perf_counter()
        offered = [word_key(found.text) for found in oracle.suggest(f"{before} {written}")]
        seconds.append(time.perf_counter() - began)
        first += word_key(meant) in offered[:1]
        in_five += word_key(meant) in offered
    p50, p99 = np.percentile(seconds, [50, 99]) * 1000
    shares = {"first %": 100 * first / len(rows), "in five %": 100 * in_five / len(rows)}
    return shares | {"p50 ms": p50, "p99 ms": p99}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--context-model", action="store_true")
    arguments = parser.parse_args()
    rows = [line.split("\t") for line in arguments.table.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as home, Oracle(home, arguments.context_model) as oracle:
        print_table({arguments.table.name: measure(oracle, rows)})


if __name__ == "__main__":
    main()
