"""`python -m benchmarks.prediction FOLDER`: keys saved and time taken, beside the rivals."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.prediction.rivals import Onboard, Presage
from benchmarks.table import print_table
from oracle_desktop import Oracle
from oracle_desktop.measure import Predict, documents_in, type_documents
from oracle_desktop.predict.backoff import KNESER_NEY, METHODS
from oracle_desktop.storage.documents import read_text


def read_documents(path: Path) -> list[str]:
    paths = sorted(path.glob("*.txt")) or [path]
    return [part for each in paths for part in documents_in(read_text(each)[0])]


def bar(oracle: Oracle, method: str = KNESER_NEY) -> Predict:
    return lambda text: [found.text for found in oracle.suggest(text, 5, method)]


def ghost(oracle: Oracle) -> Predict:
    return lambda text: [found.text for found in oracle.suggest(text, 1) if found.confident]


def measure(documents: list[str], predict: Predict) -> dict[str, float]:
    predict("warm up")
    report = type_documents(documents, predict).report()
    del report["words"]
    return {
        name.replace("_", " ") + " %" * (share := not name.endswith("_ms")): value
        * (100 if share else 1)
        for name, value in report.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a .txt file, or a folder of them")
    parser.add_argument("--learn", type=Path, help="learn this file or folder first")
    parser.add_argument("--context-model", action="store_true")
    parser.add_argument("--ghost", action="store_true", help="take ghost text alone")
    parser.add_argument("--joined", action="store_true", help="type it all as one document")
    parser.add_argument(
        "--rivals", action="store_true", help="also the other methods, Presage and Onboard"
    )
    arguments = parser.parse_args()
    documents = read_documents(arguments.path)
    with tempfile.TemporaryDirectory() as home, Oracle(home, arguments.context_model) as oracle:
        oracle.warm_up()
        if arguments.learn:
            oracle.learn_files([arguments.learn])
        if arguments.joined:
            documents = ["\n".join(documents)]
        rows = {KNESER_NEY: measure(documents, (ghost if arguments.ghost else bar)(oracle))}
        if arguments.rivals:
            rows |= {method: measure(documents, bar(oracle, method)) for method in METHODS[1:]}
            rows["Onboard"] = measure(documents, Onboard())
            rows["Presage"] = measure(documents, Presage(Path(home)))
    print_table(rows)
