"""What recognition returns: timed words, and the stretches that are in doubt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from oracle_desktop.text.casing import capitalise

MARKS = ".,?!:;"
"""The marks that the model may write after a word."""
SENTENCE_ENDS = (".", "?", "!")
_DOTTED = re.compile(r"\b[^\W\d]\.[^\W\d]\Z")
_PARAGRAPH_PAUSE = 2.5
"""Seconds of silence after a sentence that begin a new paragraph."""
_LONG_PARAGRAPH = 120
"""Words after which a shorter pause will do."""


@dataclass(frozen=True)
class Word:
    text: str
    """With any marks that follow it."""
    start: float
    end: float
    """Seconds from the start of the sound."""
    confidence: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Doubt:
    """The words from `first` up to `end` may have been misheard."""

    first: int
    end: int
    readings: list[str]
    """What else may have been said there, best first. There may be none."""


@dataclass(frozen=True)
class Transcript:
    text: str
    words: list[Word] = field(repr=False)
    doubts: list[Doubt] = field(repr=False)


@dataclass(frozen=True)
class Utterance:
    """The sound between two pauses."""

    start: float
    """Seconds from the start of the stream."""
    samples: np.ndarray


@dataclass(frozen=True)
class Phrase:
    """The words of one utterance. There is at least one."""

    words: list[Word]
    doubts: list[Doubt]
    utterance: Utterance
    previous_mark: str | None = None
    """What should end the phrase before, now that its sequel is known. None leaves it alone."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def unmarked(text: str) -> str:
    """Return `text` without the marks at its end. The last dot of "a.m." is part of the word."""
    kept = text.rstrip(MARKS)
    return kept + "." * (text.startswith(".", len(kept)) and bool(_DOTTED.search(kept[-4:])))


def mark_of(word: str) -> str:
    return word[len(unmarked(word)) :]


def with_mark(text: str, mark: str | None) -> str:
    """Return `text` with `mark` in place of the one that ends it, unless `mark` is None."""
    if mark is None:
        return text
    return unmarked(text) + mark * (not unmarked(text).endswith(mark))


def in_paragraphs(phrases: Iterable[Phrase]) -> Iterator[tuple[str, Phrase]]:
    """Yield each phrase after what parts it from the last: nothing, a space or an empty line."""
    last, length = None, 0
    for phrase in phrases:
        opening, *rest = phrase.words
        gap = " " if last else ""
        if not last or with_mark(last.text, phrase.previous_mark).endswith(SENTENCE_ENDS):
            opening = replace(opening, text=capitalise(opening.text))
            if last and (opening.start - last.end >= _PARAGRAPH_PAUSE or length >= _LONG_PARAGRAPH):
                gap, length = "\n\n", 0
        last, length = phrase.words[-1], length + len(phrase.words)
        yield gap, replace(phrase, words=[opening, *rest])


def join(phrases: Iterable[Phrase]) -> Transcript:
    """Make one transcript of `phrases`, keeping none of their sound."""
    parts: list[str] = []
    words: list[Word] = []
    doubts: list[Doubt] = []
    for gap, phrase in in_paragraphs(phrases):
        if words:
            words[-1] = replace(words[-1], text=with_mark(words[-1].text, phrase.previous_mark))
            parts[-1] = with_mark(parts[-1], phrase.previous_mark)
        parts.append(gap + phrase.text)
        doubts += (
            replace(doubt, first=len(words) + doubt.first, end=len(words) + doubt.end)
            for doubt in phrase.doubts
        )
        words += phrase.words
    return Transcript("".join(parts), words, doubts)
