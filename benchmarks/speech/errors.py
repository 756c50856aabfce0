"""`python -m benchmarks.speech FOLDER…`: word errors, terms, doubts and speed, beside Whisper.

A folder holds recordings, `refs.tsv` (file, speaker, text) and perhaps `terms.txt`. The speech
model must be installed. It runs on one thread, and its time is the processor's, not the clock's.
"""

import argparse
import json
import os
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QCoreApplication
from rapidfuzz.distance import Levenshtein
from text_to_num import alpha2digit

from benchmarks.cleanup.errors import errors_in, words_of
from benchmarks.table import print_table
from builder.cleanup.dictation import read_table
from oracle_desktop import Oracle
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.speech.transcript import Transcript, join
from oracle_desktop.ui.voice.recordings import Recording

_TITLES = {"mister": "mr", "missus": "mrs", "misses": "mrs", "doctor": "dr", "saint": "st"}
_LEAST_SURE = 0.05


class Clip(NamedTuple):
    name: str
    samples: np.ndarray
    meant: str


def read_clips(folder: Path, most: int | None = None) -> list[Clip]:
    rows = list(read_table(folder / "refs.tsv", 3))[:most]
    return [
        Clip(name, np.concatenate([*Recording(folder / name).blocks()]), meant)
        for name, _, meant in rows
    ]


def normalised(text: str) -> list[str]:
    """Return the words of `text`, with numbers, times and titles written one way."""
    plain = " ".join(words_of(re.sub(r"(?i)\b([ap])\.m\.", r"\1m", text.replace(":00", ""))))
    return [_TITLES.get(word, word) for word in alpha2digit(plain, "en", 0).split()]


def word_errors(texts: list[str], clips: list[Clip], terms: list[str]) -> dict[str, float]:
    counts, wanted = Counter[str](), set(words_of(" ".join(terms)))
    for text, clip in zip(texts, clips, strict=True):
        meant = normalised(clip.meant)
        edits = Levenshtein.editops(normalised(text), meant)
        on_terms = sum(edit.tag != "delete" and meant[edit.dest_pos] in wanted for edit in edits)
        counts.update(words=len(meant), errors=len(edits), on_terms=on_terms)
    row = {"word errors %": 100 * counts["errors"] / counts["words"], "errors": counts["errors"]}
    return row | ({"on terms": counts["on_terms"]} if terms else {})


def doubts(transcripts: list[Transcript], clips: list[Clip]) -> dict[str, float]:
    """Say where the errors lie. A word that was left out counts against the word after it."""
    rows: list[tuple[float, bool, int]] = []
    wrong = mendable = 0
    for transcript, clip in zip(transcripts, clips, strict=True):
        texts, meant = [word.text for word in transcript.words], normalised(clip.meant)
        heard = [(key, place) for place, text in enumerate(texts) for key in normalised(text)]
        edits = Levenshtein.editops([key for key, _ in heard], meant)
        errors = Counter(heard[min(edit.src_pos, len(heard) - 1)][1] for edit in edits if heard)
        marked = {place for doubt in transcript.doubts for place in range(doubt.first, doubt.end)}
        rows += ((w.confidence, at in marked, errors[at]) for at, w in enumerate(transcript.words))
        before = errors_in(transcript.text, clip.meant)
        for doubt in transcript.doubts:
            if any(errors[place] for place in range(doubt.first, doubt.end)):
                tried = (
                    [*texts[: doubt.first], new, *texts[doubt.end :]] for new in doubt.readings
                )
                wrong += 1
                mendable += any(errors_in(" ".join(words), clip.meant) < before for words in tried)
    _, marks, counts = np.array(sorted(rows, key=lambda row: row[0])).T
    total = max(counts.sum(), 1)
    return {
        "errors in the least sure 5%, %": 100
        * counts[: round(_LEAST_SURE * len(rows))].sum()
        / total,
        "words marked %": 100 * marks.mean(),
        "errors marked %": 100 * counts[marks > 0].sum() / total,
        "wrong and marked, with a better reading %": 100 * mendable / max(wrong, 1),
    }


def speed(cpu_seconds: float, clips: list[Clip]) -> dict[str, float]:
    return {"s per s of sound": cpu_seconds * SAMPLE_RATE / sum(len(c.samples) for c in clips)}


def ours(oracle: Oracle, clips: list[Clip], terms: list[str], live: bool) -> dict[str, float]:
    oracle.transcribe([])
    began = time.process_time()
    heard = [join(oracle.listener.phrases([clip.samples], live=live)) for clip in clips]
    taken = speed(time.process_time() - began, clips)
    return word_errors([each.text for each in heard], clips, terms) | taken | doubts(heard, clips)


def whisper(results: Path, folder: Path, clips: list[Clip], terms: list[str]) -> dict[str, float]:
    rows = map(json.loads, results.read_text("utf-8").splitlines())
    by_name = {row["file"]: row for row in rows if row["set"] == folder.name}
    found = [by_name[clip.name] for clip in clips]
    errors = word_errors([row["text"] for row in found], clips, terms)
    return errors | speed(sum(row["cpu"] for row in found), clips)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--whisper", type=Path, help="the output of speech_whisper.py")
    parser.add_argument("--clips", type=int, help="use only the first so many of each folder")
    parser.add_argument("--live", action="store_true", help="cut at pauses as dictation does")
    arguments = parser.parse_args()
    _application = QCoreApplication([])
    rows = {}
    for folder in arguments.folders:
        clips, listed = read_clips(folder, arguments.clips), folder / "terms.txt"
        terms = listed.read_text("utf-8").splitlines() if listed.exists() else []
        with (
            tempfile.TemporaryDirectory() as empty,
            Oracle(empty, spare_cores=os.cpu_count() or 1) as oracle,
        ):
            rows[folder.name] = ours(oracle, clips, terms, arguments.live)
            if terms:
                oracle.profile.add_words(terms)
                rows[f"{folder.name}, with terms"] = ours(oracle, clips, terms, arguments.live)
        if arguments.whisper:
            rows[f"{folder.name}, Whisper"] = whisper(arguments.whisper, folder, clips, terms)
    print_table(rows)
