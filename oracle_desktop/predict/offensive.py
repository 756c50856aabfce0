"""Words that are never volunteered while the filter is on."""

import re
from functools import cache, lru_cache

from oracle_desktop.storage.folders import RESOURCES


@cache
def _lists() -> tuple[frozenset[str], re.Pattern[str]]:
    lines = (RESOURCES / "offensive.txt").read_text("utf-8").splitlines()
    entries = " ".join(line for line in lines if not line.startswith("#")).split()
    patterns = "|".join(entry.replace("*", ".*") for entry in entries if "*" in entry)
    return frozenset(entries), re.compile(patterns)


@lru_cache(maxsize=1 << 14)
def is_offensive(key: str) -> bool:
    words, pattern = _lists()
    stem = key.removesuffix("'s")
    return stem in words or stem.removesuffix("s") in words or bool(pattern.fullmatch(stem))
