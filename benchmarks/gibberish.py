"""`python -m benchmarks.gibberish FOLDER`: the detector's accuracy, by feature set."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.table import print_table
from builder.cleanup.pronunciations import CMUDICT
from builder.gibberish import real_words, train_detector
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.cleanup.checker import GIBBERISH, Checker
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.wordlikeness import CLASSIC, POSITIONS, SEQUENCES, wordlikeness
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.storage.documents import read_text


def accuracy(lists: dict[str, list[str]], judge: Callable[[str], float]) -> dict[str, float]:
    right = {
        f"{name} %": 100 * mean((judge(word) < GIBBERISH) == (name == "mash") for word in words)
        for name, words in lists.items()
    }
    spared = mean(share for name, share in right.items() if name != "mash %")
    return {"balanced %": (right["mash %"] + spared) / 2, **right}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds mash.txt and real-*.txt, a word a line")
    parser.add_argument(
        "--feature-sets", type=Path, metavar="CORPUS", help="also train smaller detectors"
    )
    arguments = parser.parse_args()
    lists = {
        path.stem: read_text(path)[0].split() for path in sorted(arguments.folder.glob("*.txt"))
    }
    models = CleanupModels(CLEANUP_DATABASE, NgramStore(NGRAM_DATABASE))
    rows, checker = {}, Checker(models)
    if arguments.feature_sets:
        words = real_words(arguments.feature_sets, CMUDICT, models.lexicon)
        for sets in ([CLASSIC], [CLASSIC, POSITIONS], [CLASSIC, SEQUENCES]):
            judge = partial(wordlikeness, train_detector(words, sets), sets=sets)
            rows[" + ".join(sets)] = accuracy(lists, judge)
    rows["all three"] = accuracy(lists, models.word_shape)
    rows["all three, and the dictionary (shipped)"] = accuracy(lists, checker.wordlikeness)
    print_table(rows)


if __name__ == "__main__":
    main()
