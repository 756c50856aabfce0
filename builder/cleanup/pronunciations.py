"""Learns from the CMU Pronouncing Dictionary how letters are said, and how sounds are spelled."""

import random
from collections import Counter, defaultdict
from itertools import count
from math import inf, log
from pathlib import Path

from oracle_desktop.predict.spelling.sounds import REACHES, GraphemeToPhoneme, padded
from oracle_desktop.storage.documents import read_text

CMUDICT = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
"""Where Debian's pocketsphinx-en-us puts it."""

Alignments = dict[str, list[str]]
"""For each word, the none, one or two phonemes of each letter."""


def read_pronunciations(path: Path) -> dict[str, list[str]]:
    """Return each word's pronunciations, with one ASCII character for each phoneme."""
    symbols: defaultdict[str, int] = defaultdict(count(ord("A")).__next__)
    found = defaultdict(list)
    for line in read_text(path)[0].splitlines():
        if len(fields := line.partition("#")[0].split()) > 1:
            word = fields[0].partition("(")[0].lower()
            codes = (symbols[sound.rstrip("012")] for sound in fields[1:])
            found[word].append("".join(chr(code + 6 * (code > ord("Z"))) for code in codes))
    return dict(found)


def align(said: dict[str, list[str]]) -> Alignments:
    """Share each word's phonemes among its letters, by turns with learning what letters say."""
    words = {w: ways[0] for w, ways in said.items() if w.isalpha() and len(ways[0]) <= len(w) + 1}
    alignments = {word: list(sounds) for word, sounds in words.items() if len(word) == len(sounds)}
    for sample in (list(words)[::8], list(words)[::8], list(words)):
        seen = Counter(
            pair for word, parts in alignments.items() for pair in zip(word, parts, strict=True)
        )
        letters = Counter("".join(alignments))
        costs = {pair: log(letters[pair[0]] / uses) for pair, uses in seen.items()}
        alignments = {word: _align_word(word, words[word], costs) for word in sample}
    return alignments


def _align_word(word: str, sounds: str, costs: dict[tuple[str, str], float]) -> list[str]:
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
    for letter in word:
        following: dict[int, tuple[float, list[str]]] = {}
        for used, (cost, parts) in best.items():
            for size, unseen in enumerate((4, 14, 9)[: len(sounds) - used + 1]):
                part = sounds[used : used + size]
                total = cost + costs.get((letter, part), unseen)
                if total <= following.get(used + size, (inf,))[0] + 1e-9:
                    following[used + size] = total, [*parts, part]
        best = following
    return best[len(sounds)][1]


def learn_g2p(alignments: Alignments) -> GraphemeToPhoneme:
    """Keep a rule only where it corrects, more than once, what the broader rules say."""
    g2p = GraphemeToPhoneme({})
    for left, right in reversed(REACHES):
        votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        broader = {}
        for word, parts in alignments.items():
            letters = padded(word)
            for place, part in enumerate(parts, 3):
                key = letters[place - left : place + right + 1]
                votes[key][part] += 1
                if key not in broader:
                    broader[key] = g2p.letter(letters, place)
        for key, parts_seen in votes.items():
            [(part, uses)] = parts_seen.most_common(1)
            if uses > parts_seen[broader[key]] + 1:
                g2p.rules[key] = part
    return g2p


class Respeller:
    """Writes a word as someone might who has only heard it, as older recognisers do."""

    def __init__(self, alignments: Alignments) -> None:
        self._alignments = alignments
        self._spellings: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for word in alignments:
            for letters, sounds in self._chunks(word):
                self._spellings[sounds].append(letters)

    def _chunks(self, word: str) -> list[tuple[str, tuple[str, str]]]:
        """Return each spoken letter with its silent followers, its sound, and the next."""
        parts = self._alignments[word]
        starts = [place for place, part in enumerate(parts) if part]
        ends = [*starts[1:], len(word)]
        return [
            (
                word[start if start != starts[0] else 0 : end],
                (parts[start], "".join(parts[end:])[:1]),
            )
            for start, end in zip(starts, ends, strict=True)
        ]

    def respell(self, word: str, chance: random.Random) -> str:
        if word not in self._alignments:
            return word
        chunks = self._chunks(word)
        start = chance.randrange(len(chunks))
        changed = range(start, start + chance.choice((1, 2, 2, 3, 4)))
        return "".join(
            chance.choice(self._spellings[sounds]) if place in changed else letters
            for place, (letters, sounds) in enumerate(chunks)
        )
