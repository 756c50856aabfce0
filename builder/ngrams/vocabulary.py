"""Chooses the words that a model may suggest, and how each is usually written."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from builder.corpus import AT_START, Source
from oracle_desktop.errors import OracleError
from oracle_desktop.predict.spelling.lexicon import ABSENT, MEDICAL, Lexicon
from oracle_desktop.text.tokens import MARKS, UNKNOWN, fold, is_word, sort_key, word_key

LARGEST = 100_000
_USUAL = 70
"""The SCOWL size up to which a listed word is beyond suspicion."""
_SLANG = 400
"""Uses that make a short unlisted string a word of its own, as "lol" is."""


@dataclass
class Words:
    forms: list[str]
    """The usual spelling of each token, by id: marks first, then words in folded order."""
    damping: np.ndarray
    """By id, the factor that takes one source's overuse out of a word's counts."""
    capitals: np.ndarray
    """By id, how often the word begins with a capital inside a sentence."""
    balanced: bool
    """Whether the sources are many and even enough to be checked against each other."""

    def __post_init__(self) -> None:
        self.ids = {word_key(form): number for number, form in enumerate(self.forms)}

    def ids_of(self, source: Source) -> np.ndarray:
        """Return the id of each of the source's spellings."""
        keys = (word_key(spelling.lstrip(AT_START)) for spelling in source.spellings)
        return np.array([self.ids.get(key, self.ids[UNKNOWN]) for key in keys], np.int32)


def form_of(spelling: str) -> str:
    return unicodedata.normalize("NFC", spelling.replace("’", "'"))


def count_words(source: Source) -> Counter[str]:
    words: Counter[str] = Counter()
    for spelling, count in source.counts().items():
        if is_word(key := word_key(spelling.lstrip(AT_START))):
            words[key] += count
    return words


def choose_words(sources: list[Source], lexicon: Lexicon) -> Words:
    total: defaultdict[str, float] = defaultdict(float)
    most: defaultdict[str, float] = defaultdict(float)
    uses: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    for source in sources:
        for key, count in count_words(source).items():
            total[key] += count * source.weight
            most[key] = max(most[key], count * source.weight)
            uses[key] += count
            spread[key] += 1
    sizes = [len(source.stream) * source.weight for source in sources]
    balanced = len(sources) >= 8 and max(sizes) < sum(sizes) / 3
    usual, capitals = _casings(sources)
    common = Counter[str]()
    for key, count in uses.items():
        common[fold(key)] = max(common[fold(key)], count)

    rarities, flags = (
        dict(zip(uses, found.tolist(), strict=True)) for found in lexicon.look_up(list(uses))
    )
    kept: dict[str, float] = {}
    for key, rarity in rarities.items():
        name = not usual[key].islower()
        listed = rarity <= _USUAL or (rarity < ABSENT and len(key) > 7)
        rest = total[key] - most[key]
        if balanced:
            own = rest < 0.2 * total[key]
            if spread[key] < (1 + name if listed else 3) or (own and name and not listed):
                continue
        if uses[key] < (1 if rarity <= 50 else 2 if listed else 3):
            continue
        if rarity > 20 and key == fold(key) and common[key] > 10 * uses[key]:
            continue  # "whats", "didnt"
        if balanced and not (listed or name) and len(key) <= 4 and uses[key] < _SLANG:
            continue  # Nearly every short string is one slip away from some word.
        allowed = (1 if name else 8) * (rest + 1) if balanced else total[key]
        kept[key] = rest + min(most[key], allowed)
    right = [key for key in kept if rarities[key] <= _USUAL]
    doubtful = [key for key in kept if rarities[key] > _USUAL and not flags[key] & MEDICAL]
    for key, near in _near(doubtful, right):
        if _is_misspelling(key, near, rarities[key] < ABSENT, not usual[key].islower(), uses):
            del kept[key]
    if not kept:
        raise OracleError("The corpus has no words to learn from.")
    keys = sorted(kept, key=lambda key: (-kept[key], key))[:LARGEST]
    keys.sort(key=lambda key: (sort_key(key), key))
    damping = [1.0] * len(MARKS) + [kept[key] / total[key] for key in keys]
    shares = [0.0] * len(MARKS) + [capitals[key] for key in keys]
    forms = [*MARKS, *(usual[key] for key in keys)]
    return Words(forms, np.array(damping), np.array(shares, np.float16), balanced)


def _casings(sources: list[Source]) -> tuple[dict[str, str], dict[str, float]]:
    """Return each word's usual spelling, and the share of its uses that are capitalised."""
    votes: defaultdict[str, float] = defaultdict(float)
    for source in sources:
        for spelling, count in source.counts().items():
            weight = count * source.weight
            if spelling.startswith(AT_START):
                spelling, weight = spelling[1:], weight / 1000
                if spelling[1:] == spelling[1:].lower() and word_key(spelling)[:2] not in (
                    "i",
                    "i'",
                ):
                    spelling = spelling.lower()
            votes[form_of(spelling)] += weight
    # A close vote goes to lower case: "Park" and "President" are capitalised inside names only.
    ranked = sorted(votes, key=lambda form: (votes[form] * (2 if form.islower() else 1), form))
    capital: defaultdict[str, float] = defaultdict(float)
    every: defaultdict[str, float] = defaultdict(float)
    for form in ranked:
        every[word_key(form)] += votes[form]
        capital[word_key(form)] += votes[form] * form[0].isupper()
    shares = {key: capital[key] / every[key] for key in every}
    return {word_key(form): form for form in ranked}, shares


def _near(keys: list[str], others: list[str]) -> Iterator[tuple[str, dict[str, int]]]:
    """Yield each key with those of `others` that are one or two edits away, and how many."""
    for start in range(0, len(keys), 1000):
        block = keys[start : start + 1000]
        distances = cdist(block, others, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        for key, row in zip(block, distances, strict=True):
            yield key, {others[place]: row.item(place) for place in np.flatnonzero(row <= 2)}


def _is_misspelling(
    key: str, near: dict[str, int], listed: bool, name: bool, uses: Counter[str]
) -> bool:
    """Say whether a doubtful word is a slip for a commoner one, or two run together."""
    if name:
        return len(key) > 5 and any(
            edits == 1 and uses[other] > 10 * uses[key] for other, edits in near.items()
        )
    if len(key) <= 3:
        return any(sorted(other) == sorted(key) and uses[other] > 200 * uses[key] for other in near)
    splits = ((key[:cut], key[cut:]) for cut in range(1, len(key)))
    if not listed and any(min(uses[a], uses[b]) > 40 * uses[key] for a, b in splits):
        return True  # "alot"
    reach = 2 if len(key) > 6 and not listed else 1
    return any(
        edits <= reach and uses[other] > edits**2 * uses[key] for other, edits in near.items()
    )
