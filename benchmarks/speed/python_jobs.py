"""The jobs that `benchmarks.speed` times through the Python API."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from oracle_desktop import Oracle
from oracle_desktop.measure import type_documents


def timed(work: Callable[[], object], text: str = "") -> dict[str, float]:
    began = time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    return {"ms": 1000 * seconds} | ({"words/s": len(text.split()) / seconds} if text else {})


def suggesting(name: str, text: str) -> dict[str, dict[str, float]]:
    began = time.perf_counter()
    with Oracle() as oracle:
        oracle.suggest("a")
        opened = {"ms": 1000 * (time.perf_counter() - began)}
        report = type_documents(
            [text], lambda typed: [s.text for s in oracle.suggest(typed)]
        ).report()
    return {
        f"open and first suggestion{name}": opened,
        f"suggest, p50{name}": {"ms": report["p50_ms"]},
        f"suggest, p99{name}": {"ms": report["p99_ms"]},
    }


def tidy(oracle: Oracle, text: str, option: str) -> None:
    oracle.clean(text, numbers=option == "numbers", sentences=option == "sentences")


def main(job: str, folder: Path) -> dict[str, dict[str, float]]:
    if job in ("suggest", "profile"):
        return suggesting(
            ", with that profile" * (job == "profile"), (folder / "paragraph").read_text("utf-8")
        )
    text = (folder / {"learn": "archive.txt", "tidy": "bare"}.get(job, "note")).read_text("utf-8")
    with Oracle() as oracle:
        if job == "learn":
            return {"learn": timed(lambda: oracle.learn(text), text)}
        oracle.clean("warm up", sentences=job == "tidy")
        if job == "tidy":
            return {
                f"clean, with {option}": timed(partial(tidy, oracle, text, option), text)
                for option in ("numbers", "sentences")
            }
        return {
            "clean": timed(lambda: oracle.clean(text), text),
            "garbled": timed(lambda: oracle.garbled(text), text),
            "wordlikeness": timed(lambda: list(map(oracle.wordlikeness, text.split())), text),
        }


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], Path(sys.argv[2]))))
