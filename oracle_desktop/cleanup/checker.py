"""Judges single words. It loads quickly, so the window and learning use it without the rest."""

from collections.abc import Iterator

from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.candidates.variants import other_spellings
from oracle_desktop.cleanup.guards import is_name
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.text import prose
from oracle_desktop.text.tokens import LONGEST_WORD, word_key

GIBBERISH = 0.5
_GIBBERISH_NAME = 0.05
_IN_DICTIONARIES = 70
_IN_USE = 10
"""How much likelier a name or word is than mashing to have been counted in English at large."""
_LONGEST_ACRONYM = 5


class Checker:
    def __init__(self, models: CleanupModels) -> None:
        self._models = models
        self.lexicon = models.lexicon

    def wordlikeness(self, word: str) -> float:
        word = word.strip()[: LONGEST_WORD + 1].encode(errors="replace").decode()
        entry, chance = self.lexicon.entries([word_key(word)]), self._models.word_shape(word)
        if entry.zipf[0]:  # Its odds, chance / (1 - chance), are multiplied by _IN_USE.
            chance = _IN_USE * chance / (_IN_USE * chance + 1 - chance)
        return max(chance, 0.99 * bool(entry.rarity[0] <= _IN_DICTIONARIES))

    def is_mashed(self, word: str) -> bool:
        """Say whether a word is gibberish. One that is written like a name gets more leeway."""
        return self.wordlikeness(word) < (_GIBBERISH_NAME if word.istitle() else GIBBERISH)

    def garbled(self, text: str, personal: Personal, spelling: str) -> Iterator[tuple[int, int]]:
        """Yield the span of each word that deserves an underline, in order.

        `spelling` is the user's setting. Only a fixed one makes the other country's spelling wrong.
        """
        not_prose = prose.not_prose(text)
        for start, end, first, last in pieces_of(text):
            skipped = prose.within(not_prose, start, end)
            passage = personal.passage(text[start:end], skipped, self._models)
            spans = {(other.start, other.end) for other in other_spellings(passage, spelling)}
            spans.update(
                (passage.starts[place], passage.ends[place])
                for place in passage.non_word.nonzero()[0].tolist()
                if passage.keys[place] not in personal.unaccented
                and not self._is_named(passage, place)
            )
            for begin, stop in sorted(spans):
                if first <= start + begin < last:
                    yield start + begin, start + stop

    def _is_named(self, passage: Passage, place: int) -> bool:
        """Say whether a non-word can pass for a name or an acronym."""
        word = passage.written(place)
        return is_name(passage, place) and not (
            len(word) > _LONGEST_ACRONYM and self.is_mashed(word)
        )
