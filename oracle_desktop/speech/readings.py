"""The decoder's result, and the changes to it that keep its rivals in step with its words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oracle_desktop.speech.terms import Terms
from oracle_desktop.speech.transcript import MARKS, mark_of, with_mark


class Spelled(NamedTuple):
    """A word as the model wrote it, with its marks."""

    text: str
    first_frame: int
    end_frame: int
    least_chance: float
    """That of the least likely of its pieces, without any bonus."""


class Rival(NamedTuple):
    """Another reading of the words from `first` up to `end`."""

    first: int
    end: int
    text: str


class Reading(NamedTuple):
    words: tuple[Spelled, ...]
    rivals: Mapping[Rival, float]
    """The log odds of each against `words`."""

    def replaced(self, first: int, end: int, new: Sequence[Spelled]) -> "Reading":
        """Put `new` in place of some words. A rival that begins or ends among them is dropped."""
        growth = len(new) - (end - first)

        def moved(place: int) -> int:
            return place + growth * (place >= end)

        rivals = {
            Rival(moved(rival.first), moved(rival.end), rival.text): odds
            for rival, odds in self.rivals.items()
            if not (growth and (first < rival.first < end or first < rival.end < end))
        }
        return Reading((*self.words[:first], *new, *self.words[end:]), rivals)


def bare(word: str) -> str:
    """Return `word` without its case, and without the marks at its end."""
    return word.lower().rstrip(MARKS)


def tidied(reading: Reading, terms: Terms) -> Reading:
    """Drop what is no word at all, and write the user's terms as the user does."""
    for place, word in reversed(list(enumerate(reading.words))):
        if not bare(word.text):
            reading = reading.replaced(place, place + 1, ())
    for first, end, spelling in reversed(list(terms.respellings([w.text for w in reading.words]))):
        run = reading.words[first:end]
        parts = with_mark(spelling, mark_of(run[-1].text)).split()
        if len(parts) == len(run):
            new = [word._replace(text=part) for word, part in zip(run, parts, strict=True)]
        else:
            least = min(word.least_chance for word in run)
            new = [Spelled(" ".join(parts), run[0].first_frame, run[-1].end_frame, least)]
        reading = reading.replaced(first, end, new)
    return reading
