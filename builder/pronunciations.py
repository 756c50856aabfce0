"""Reads the CMU Pronouncing Dictionary."""

from collections import defaultdict
from itertools import count
from pathlib import Path

from oracle_desktop.storage.documents import read_text

CMUDICT = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
"""Where Debian's pocketsphinx-en-us puts it."""


def read_pronunciations(path: Path) -> dict[str, list[str]]:
    """Return each word's pronunciations, with one character for each phoneme."""
    symbols: defaultdict[str, int] = defaultdict(count(0x100).__next__)
    found = defaultdict(list)
    for line in read_text(path)[0].splitlines():
        if len(fields := line.partition("#")[0].split()) > 1:
            word = fields[0].partition("(")[0].lower()
            found[word].append("".join(chr(symbols[sound.rstrip("012")]) for sound in fields[1:]))
    return dict(found)
