"""Turns phrases into what an editor writes: text with its commands carried out, and its doubts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

import numpy as np

from oracle_desktop.cleanup.rules.retractions import leading_retraction
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.speech.transcript import (
    MARKS,
    Phrase,
    Utterance,
    in_paragraphs,
    unmarked,
    with_mark,
)
from oracle_desktop.text.corrections import Cleanup

Tidy = Callable[[str], Cleanup]
"""Runs cleanup's rules for dictation."""

_AROUND = 0.6
"""Seconds of sound kept on each side of a doubtful word."""
_CONTEXT_WORDS = 8


@dataclass(frozen=True)
class Doubtful:
    start: int
    end: int
    """Its place in the text."""
    readings: list[str]
    sound: np.ndarray


@dataclass(frozen=True)
class Dictated:
    text: str
    utterance: Utterance
    doubts: list[Doubtful] = field(default_factory=list)
    previous_mark: str | None = None
    """What should end the text before, if that was the last thing dictated. None leaves it."""
    scratches: int = 0
    """How many earlier utterances to take back first."""
    opens_with_name: bool = True
    """Whether the first word keeps its case inside a sentence."""
    guessed_ending: bool = True
    """Whether the last mark, or the lack of one, is the model's guess and was not spoken."""


def as_transcribed(phrases: Iterable[Phrase]) -> Iterator[Dictated]:
    """Yield a recording's phrases word for word, in paragraphs."""
    for gap, phrase in in_paragraphs(phrases):
        lead = gap.strip(" ")
        doubts = list(_doubts_of(phrase, len(lead)))
        yield Dictated(lead + phrase.text, phrase.utterance, doubts, phrase.previous_mark)


def as_dictated(
    phrases: Iterable[Phrase], tidy: Tidy, is_ordinary: Callable[[str], bool]
) -> Iterator[Dictated]:
    """Carry out spoken marks and "scratch that".

    The rules read each phrase behind the last words written, which tell "the sigmoid … colon"
    from "Plan … colon".
    """
    context, guessed_ending = "", False
    for phrase in phrases:
        said, scratches = phrase.text, 0
        while length := leading_retraction(said):
            said, scratches, context = said[length:], scratches + 1, ""
        mark = phrase.previous_mark if context and guessed_ending else None
        text, doubts = _tidied(phrase, said, with_mark(context, mark), tidy)
        if text.startswith(tuple(MARKS)):
            mark = ""  # A spoken mark takes the place of the model's guess.
        elif not text[:1].strip():
            mark = None  # The model took "new paragraph" for more of the sentence.
        opening = text.partition(" ")[0]
        # In the middle of a sentence, the model's capital is a name's.
        named = mark in ("", ",") or not opening.istitle() or not is_ordinary(opening)
        if text:
            context = " ".join(text.split(" ")[-_CONTEXT_WORDS:])
            guessed_ending = text.lower().endswith(phrase.words[-1].text.lower())
        yield Dictated(text, phrase.utterance, doubts, mark, scratches, named, guessed_ending)


def _tidied(phrase: Phrase, said: str, context: str, tidy: Tidy) -> tuple[str, list[Doubtful]]:
    """Return what `said`, the end of `phrase`, becomes after `context`, and its doubts."""
    lead = f"{context} " if context else ""
    cleanup = tidy(lead + said)
    changes = [change for change in cleanup.corrections if change.applied]
    stem = unmarked(context)
    if not cleanup.text.lower().startswith(stem.lower()):  # What is written stays as it is.
        return _tidied(phrase, said, "", tidy)
    spoke_a_mark = any(
        change.start <= len(lead) < change.end and change.alternatives[0].startswith(tuple(MARKS))
        for change in changes
    )
    text = cleanup.text[len(stem) :].lstrip(" " if spoke_a_mark else MARKS + " ")
    cut, doubts = len(cleanup.text) - len(text), []
    for doubt in _doubts_of(phrase, len(lead + said) - len(phrase.text)):
        earlier = (change for change in changes if change.end <= doubt.start)
        shift = sum(len(change.alternatives[0]) - len(change.original) for change in earlier) - cut
        start, end = doubt.start + shift, doubt.end + shift
        if start >= 0 and text[start:end].lower() == (lead + said)[doubt.start : doubt.end].lower():
            doubts.append(replace(doubt, start=start, end=end))
    return text, doubts


def _doubts_of(phrase: Phrase, offset: int) -> Iterator[Doubtful]:
    """Yield the doubts of `phrase`, whose text begins at `offset`."""
    starts = list(accumulate((len(word.text) + 1 for word in phrase.words), initial=offset))
    utterance = phrase.utterance
    for doubt in phrase.doubts:
        first, last = phrase.words[doubt.first], phrase.words[doubt.end - 1]
        since, until = (
            max(round((seconds - utterance.start) * SAMPLE_RATE), 0)
            for seconds in (first.start - _AROUND, last.end + _AROUND)
        )
        end = starts[doubt.end - 1] + len(unmarked(last.text))
        sound = utterance.samples[since:until].astype(np.float16)  # A copy, at half the size.
        yield Doubtful(starts[doubt.first], end, doubt.readings, sound)
