"""`python -m benchmarks.cleanup.sentences FILE…`: restores each file's marks and capitals.

A .tsv file gives its references (id, heard, meant), a row at a time. Any other gives its first
documents, which blank lines part.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.table import print_table
from builder.cleanup.dictation import read_table
from builder.neural.labels import labelled
from oracle_desktop import Oracle

_DOCUMENTS = 25


def texts_in(path: Path) -> list[str]:
    if path.suffix == ".tsv":
        return [meant for _, _, meant in read_table(path, 3)]
    return path.read_text("utf-8").split("\n\n")[:_DOCUMENTS]


def score(oracle: Oracle, texts: list[str]) -> dict[str, float]:
    """Only the rules run, so that no word changes and the two texts stay in step."""
    wanted, found, seconds = [], [], 0.0
    for text in texts:
        words = labelled(text)
        bare = " ".join(word for word, _, _ in words)
        began = time.perf_counter()
        restored = labelled(oracle.clean(bare, sentences=True, dictating=True).text)
        seconds += time.perf_counter() - began
        wanted += words
        found += restored if len(restored) == len(words) else labelled(bare)
    (marks, cases), (our_marks, our_cases) = (
        np.array([word[1:] for word in side]).T for side in (wanted, found)
    )
    right = np.count_nonzero((marks == our_marks) & (marks > 0))
    return {
        "F1 of marks": 200 * right / (np.count_nonzero(marks) + np.count_nonzero(our_marks)),
        "words cased right %": 100 * float(np.mean(cases == our_cases)),
        "words/s": len(wanted) / seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="files, or folders of .txt files")
    with tempfile.TemporaryDirectory() as empty, Oracle(empty) as oracle:
        oracle.clean("warm up", sentences=True)
        rows = {}
        for path in parser.parse_args().paths:
            files = sorted(path.glob("*.txt")) if path.is_dir() else [path]
            rows[path.name] = score(oracle, [text for file in files for text in texts_in(file)])
    print_table(rows)


if __name__ == "__main__":
    main()
