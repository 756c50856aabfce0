"""Reduces a pronunciation to its classes of sounds, which survive most mishearing."""

from oracle_desktop.predict.spelling.error_model import ErrorModel
from oracle_desktop.text.wordlists import list_lines

VOWEL = "v"


class Skeletons:
    def __init__(self, errors: ErrorModel) -> None:
        # The tables give phonemes arbitrary codes, so each is named by a word that ends in it.
        self._classes = dict.fromkeys(range(128), VOWEL)
        for digit, line in enumerate(list_lines("terms-consonants")):
            for word in line.split():
                self._classes[ord(errors.tables.sounds[errors.numbers[word]][-1])] = str(digit)

    def outline(self, sound: str) -> str:
        """Return a digit for the class of each consonant, and one letter for any other sound."""
        return sound.translate(self._classes)

    def of(self, sound: str) -> str:
        """Return the classes of the consonants alone."""
        return self.outline(sound).replace(VOWEL, "")
