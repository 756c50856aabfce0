"""Words that are never volunteered while the filter is on."""

import re
from functools import cache, lru_cache

from oracle_desktop.text.wordlists import word_list


@cache
def _lists() -> tuple[frozenset[str], re.Pattern[str]]:
    entries = word_list("offensive")
    patterns = "|".join(entry.replace("*", ".*") for entry in entries if "*" in entry)
    return entries, re.compile(patterns)


@lru_cache(maxsize=1 << 14)
def is_offensive(key: str) -> bool:
    words, pattern = _lists()
    stem = key.removesuffix("'s")
    return stem in words or stem.removesuffix("s") in words or bool(pattern.fullmatch(stem))
