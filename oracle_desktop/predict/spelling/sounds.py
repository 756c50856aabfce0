"""Guesses how a spelling is said, so that a non-word can be compared with words by ear."""

from oracle_desktop.text.tokens import fold

REACHES = ((3, 3), (2, 3), (2, 2), (1, 2), (1, 1), (0, 1), (0, 0))
"""How many letters to the left and right a rule may look, the most particular first.

Each gives a key of its own length."""


def padded(word: str) -> str:
    return f"^^^{fold(word).replace(' ', '')}$$$"


class GraphemeToPhoneme:
    def __init__(self, rules: dict[str, str]) -> None:
        self.rules = rules
        """From a letter in its surroundings to its phonemes, one character each."""

    def letter(self, letters: str, place: int) -> str:
        for left, right in REACHES:
            said = self.rules.get(letters[place - left : place + right + 1])
            if said is not None:
                return said
        return ""

    def say(self, word: str) -> str:
        letters = padded(word)
        return "".join([self.letter(letters, place) for place in range(3, len(letters) - 3)])
