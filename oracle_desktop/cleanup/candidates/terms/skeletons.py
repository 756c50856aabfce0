"""Reduces a pronunciation to its classes of consonants, which survive most mishearing."""

from oracle_desktop.predict.spelling.error_model import ErrorModel
from oracle_desktop.text.wordlists import list_lines


class Skeletons:
    def __init__(self, errors: ErrorModel) -> None:
        # The tables give phonemes arbitrary codes, so each is named by a word that ends in it.
        self._classes: dict[int, str | None] = dict.fromkeys(range(128))
        for digit, line in enumerate(list_lines("terms-consonants")):
            for word in line.split():
                self._classes[ord(errors.tables.sounds[errors.numbers[word]][-1])] = str(digit)

    def of(self, sound: str) -> str:
        """Return a digit for each consonant of `sound`. Vowels, h, w and y are left out."""
        return sound.translate(self._classes)
