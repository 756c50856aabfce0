"""Reads a folder of text as streams of token numbers, one stream a source."""

import csv
import lzma
import re
import tomllib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from tqdm import tqdm

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import decode
from oracle_desktop.text.tokens import PARAGRAPH, is_word, starts_sentence, tokenize

WEIGHTS = Path(__file__).with_name("weights.toml")
LARGEST_FILE = 512 * 1024 * 1024
AT_START = "^"
"""Begins the spelling of a word that opens a sentence, where its case says little."""


@dataclass
class Source:
    name: str
    weight: float
    spellings: list[str]
    """Each distinct token as it was written."""
    stream: np.ndarray
    """The text, as places in `spellings`."""

    def counts(self) -> Counter[str]:
        counts = np.bincount(self.stream, minlength=len(self.spellings))
        return Counter(dict(zip(self.spellings, counts.tolist(), strict=True)))


def sources_in(folder: Path) -> dict[str, list[Path]]:
    """Take each .txt or .txt.xz file, and each subfolder, as one source."""
    files = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        if path.name.lower().endswith((".txt", ".txt.xz")) and path.is_file():
            name = path.relative_to(folder).parts[0]
            files[name.removesuffix(".xz").removesuffix(".txt")].append(path)
    if not files:
        raise OracleError(f"There are no .txt or .txt.xz files in {folder}.")
    return files


def sample_sentences(folder: Path, each: int) -> Iterator[str]:
    """Yield about `each` sentences from every source, spread over all of it."""
    for paths in sources_in(folder).values():
        lines = [line for path in paths for line in read_file(path).splitlines() if line.strip()]
        for line in lines[:: len(lines) // each + 1]:
            sentences = re.split(r"(?<=[a-z]{3}[.?!]) ", line)
            yield sentences[len(sentences) // 2][:300]


def read_corpus(folder: Path, weights_file: Path = WEIGHTS) -> list[Source]:
    files = sources_in(folder)
    weights = read_weights(weights_file)
    with ProcessPoolExecutor(2) as pool:
        streams = tqdm(pool.map(_read_source, files.values()), "Reading", len(files), unit="source")
        return [
            Source(name, weights.get(name, 1.0), *stream)
            for name, stream in zip(files, streams, strict=True)
        ]


def read_weights(path: Path) -> dict[str, float]:
    try:
        weights = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise OracleError(f"Could not read the weights in {path}: {error}") from error
    for name, weight in weights.items():
        if not (isinstance(weight, int | float) and 0.01 <= weight <= 1):
            raise OracleError(f"The weight of {name} in {path} must be from 0.01 to 1.")
    return weights


def _read_source(paths: list[Path]) -> tuple[list[str], np.ndarray]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    stream = array("i", [numbers[PARAGRAPH]])
    for path in paths:
        for line in read_file(path).splitlines():
            if line.strip():
                stream.extend(map(numbers.__getitem__, _spellings(line)))
    return list(numbers), np.array(stream, np.int32)


def read_file(path: Path) -> str:
    try:
        with (lzma.open if path.suffix.lower() == ".xz" else open)(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise OracleError(f"Could not read {path}: {error}") from error
    if len(data) > LARGEST_FILE:
        raise OracleError(f"{path} holds over {LARGEST_FILE >> 20} MB of text. Split it.")
    return decode(data, str(path))[0]


def _spellings(line: str) -> Iterator[str]:
    keys: list[str] = []
    for start, end, key in tokenize(line):
        if is_word(key):
            spelling = line[start:end]
            yield AT_START + spelling if starts_sentence(keys) else spelling
        else:
            yield key
        keys.append(key)
    yield PARAGRAPH


def credits_of(folder: Path, sources: list[Source]) -> str:
    """Credit each source, with what the folder's SOURCES.tsv says of it, if it has one."""
    table = folder / "SOURCES.tsv"
    lines = read_file(table).splitlines() if table.exists() else []
    known = {
        row.get("file", "").removesuffix(".txt"): f": {row.get('credit')}. {row.get('licence')}"
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    }
    return "\n".join(source.name + known.get(source.name, "") for source in sources)
