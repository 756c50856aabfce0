"""Spoils right sentences in ways that the recorded speech shows too seldom to learn from."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import permutations

from builder.cleanup.dictation import Pair
from builder.cleanup.pronunciations import Respeller
from oracle_desktop.text.tokens import WORD, fold, word_key
from oracle_desktop.text.wordlists import list_lines

_SWAPPED = 0.06
"""The share of a word's uses that become its homophone."""
_WRONG_PER_RIGHT = 0.25
"""The most wrong uses that a homophone is given for each right one."""


@cache
def homophones() -> dict[str, list[str]]:
    """Return, for each listed word, the others of every group that it is in."""
    found = defaultdict(list)
    for group in map(str.split, list_lines("cleanup-homophones")):
        for word, other in permutations(group, 2):
            found[word].append(other)
    return dict(found)


class Augmenter:
    def __init__(
        self, spellings: list[Pair], respeller: Respeller, frequency: Callable[[str], float]
    ) -> None:
        self._chance = random.Random(0)
        self._respeller = respeller
        self._frequency = frequency
        self._misspellings = defaultdict(list)
        for wrong, right, part in spellings:
            self._misspellings[right, part].append(wrong)

    def rows(self, sentences: Iterable[tuple[str, int]]) -> Iterator[Pair]:
        """Yield each sentence, with its fold, as typed in haste and as written down by ear."""
        for meant, part in sentences:
            bare = re.sub(r"[,.?!;:\"“”]+(?= |$)", "", meant.lower())
            typed = bare if self._chance.random() < 0.3 else meant
            yield Pair(self._spoil(typed, part, self._mistype, 0.001), meant, part)
            # Only prose with rare words in it teaches what the rest of the data cannot.
            words = (word for word in WORD.findall(meant) if word.islower())
            for _ in range(min(sum(self._frequency(word) < 1e-5 for word in words), 2)):
                yield Pair(self._spoil(bare, part, self._mishear, 0.008), meant, part)

    def _spoil(self, text: str, part: int, change: Callable[[str, int], str], joins: float) -> str:
        def spoil(word: re.Match[str]) -> str:
            key = word_key(word[0])
            new = change(key, part)
            return word[0] if new == key else new.capitalize() if word[0][0].isupper() else new

        spoiled = WORD.sub(spoil, text)
        return re.sub(
            r"(?<=[a-z]) (?=[a-z])", lambda _: " " * (self._chance.random() > joins), spoiled
        )

    def _mistype(self, word: str, part: int) -> str:
        chance, roll = self._chance, self._chance.random()
        if word in homophones() and roll < _SWAPPED:
            # Swapping every "of" so often would make most uses of "off" wrong.
            other = chance.choice(homophones()[word])
            rare = roll * self._frequency(word) < _WRONG_PER_RIGHT * self._frequency(other)
            return other if rare else word
        if word != fold(word) and roll < 0.1:
            return fold(word)
        if (word, part) in self._misspellings and roll < 0.035:
            return chance.choice(self._misspellings[word, part])
        return self._slip(word) if len(word) > 2 and roll < 0.015 else word

    def _mishear(self, word: str, _: int) -> str:
        """Garble a word, the more readily the rarer it is."""
        chance = self._chance
        if len(word) < 3 or chance.random() > 0.008 + 0.4 / (1 + self._frequency(word) / 4e-6):
            return word
        new = word
        for _ in range(4 * (chance.random() < 0.8)):
            if (new := self._respeller.respell(word, chance)) != word:
                break
        if len(new) > 2 and (new == word or chance.random() < 0.2):
            new = self._slip(new, swaps=False)
        cut = chance.randrange(2, len(new) - 1) if len(new) > 5 and chance.random() < 0.08 else 0
        return f"{new[:cut]} {new[cut:]}".lstrip()

    def _slip(self, word: str, *, swaps: bool = True) -> str:
        chance = self._chance
        cut = chance.randrange(len(word))
        head, letter, tail = word[:cut], word[cut], word[cut + 1 :]
        other = chance.choice("aeiou" if letter in "aeiou" else "etaoinsrhldcumfgpwybvk")
        middles = ["", "", other, other, other + letter, letter + letter]
        slips = [head + middle + tail for middle in middles]
        return chance.choice(slips + [head[:-1] + letter + head[-1:] + tail] * swaps)
