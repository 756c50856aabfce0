"""Restores commas, full stops, question marks and capitals where a text has none.

The text is cut into paragraphs, and the tagger reads each that has no mark. Short lines in a row,
as in subtitles or wrapped mail, make one paragraph. A capital that is there stays, unless the
whole paragraph is in capitals.
"""

import re
from collections.abc import Iterator

import numpy as np

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.capitals import is_pronoun_i
from oracle_desktop.cleanup.rules.numerals import is_measure, is_number
from oracle_desktop.cleanup.rules.wording import SURE, Wording, before, opens_sentence
from oracle_desktop.errors import Progress
from oracle_desktop.neural.punctuation import LOWER, MARKS, TAGGED_WORD, UPPER, Tagger
from oracle_desktop.text import prose
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.tokens import tokenize

_BLOCK = re.compile(r"\S.*(?:\n[ \t]*\S.*)*")
_LINE = re.compile(r"\S.*")
_NOT_SPOKEN = re.compile(
    r"\n\r?\n(?:\d+\r?\n)?[\d:.,]+ --> .*|^(?:\d+\r?\n)?[\d:.,]+ --> .*"  # A cue's timing.
    r"|^[ \t]*(?:WEBVTT|[#|]|[-*•] |\d+[.)] ).*"  # A heading, a table or an item of a list.
    r"|\[[^\[\]\n]{1,40}\]",  # [Music]
    re.MULTILINE,
)
_CLOSERS = re.compile(r"""[%)”"'’]*(?!\S)""")
_LONGEST_WRAPPED_LINE = 100
_SHORTEST_AMONG_SENTENCES = 10
"""In a text that has marks elsewhere, fewer words than this are a heading or a greeting."""
_SENTENCE_MARKS = frozenset(",.?!;")
_NO_MARK_BAR, _NO_MARK_BAR_AFTER_NO = 0.65, 0.15
"""A mark is written if the chance of none is lower. "No, pain" would turn "no pain" round."""
_REASONS = {
    "": "It takes a capital.",
    ",": "A pause.",
    ".": "A sentence ends here.",
    "?": "A question ends here.",
}


def unmarked_paragraphs(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield the words of each paragraph of prose that has no comma, full stop or question mark."""
    english = prose.blanked(text, prose.not_prose(text))
    spoken = _NOT_SPOKEN.sub(lambda found: " " * len(found[0]), english)
    paragraphs = [(span, _has_marks(spoken[slice(*span)])) for span in _paragraphs(spoken)]
    shortest = _SHORTEST_AMONG_SENTENCES if any(marked for _, marked in paragraphs) else 1
    for span, marked in paragraphs:
        if not marked and len(words := list(TAGGED_WORD.finditer(spoken, *span))) >= shortest:
            yield words


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    for block in _BLOCK.finditer(text):
        lines = list(_LINE.finditer(text, *block.span()))
        if max(len(line[0].rstrip()) for line in lines) > _LONGEST_WRAPPED_LINE:
            yield from (line.span() for line in lines)
        else:
            yield block.span()


def _has_marks(text: str) -> bool:
    return any(key in _SENTENCE_MARKS for _, _, key in tokenize(text))


class Sentences:
    def __init__(self, wording: Wording, tagger: Tagger) -> None:
        self._wording = wording
        self._tagger = tagger

    def propose(self, text: str, progress: Progress) -> Iterator[Proposal]:
        for words in unmarked_paragraphs(text):
            yield from self._restore(text, words, progress)

    def _restore(
        self, text: str, words: list[re.Match[str]], progress: Progress
    ) -> Iterator[Proposal]:
        heard = [word[0] for word in words]
        tags = self._tagger.tag(heard, lambda done, _: progress(words[done].start(), len(text)))
        shouted = all(word == word.upper() for word in heard) and len(heard) > 2
        opens = opens_sentence(before(text, words[0].start()))
        cases = tags.cases.argmax(axis=1).tolist()
        for word, mark, case in zip(words, _marks(heard, tags.marks), cases, strict=True):
            start, end = word.span()
            new = word[0].lower() if shouted else word[0]
            if new.islower() and new[0].isalpha():
                new = self._cased(new, case, opens or is_pronoun_i(text, start))
            if closers := _CLOSERS.match(text, end):
                end, new = closers.end(), new + closers[0]
            else:  # A hyphen, a colon or the like follows.
                mark = ""
            if new + mark != text[start:end]:
                yield Proposal(start, end, [new + mark], SURE, Source.SENTENCE, _REASONS[mark])
            opens = mark in (".", "?")

    def _cased(self, word: str, case: int, needs_capital: bool) -> str:
        if mixed := self._wording.mixed_case(word):
            return mixed
        if case == UPPER:
            return word.upper()
        return capitalise(word) if needs_capital or case != LOWER else word


def _marks(words: list[str], chances: np.ndarray) -> Iterator[str]:
    """Choose the mark after each word. `chances` is (words, MARKS)."""
    likeliest = 1 + chances[:, 1:].argmax(axis=1)
    keys = [word.lower() for word in words]
    for key, following, none, mark in zip(keys, keys[1:], chances[:, 0], likeliest, strict=False):
        bar = _NO_MARK_BAR_AFTER_NO if key in ("no", "not") else _NO_MARK_BAR
        yield MARKS[mark] if none < bar and not _is_one_amount(key, following) else ""
    yield "?" if chances[-1, MARKS.index("?")] > chances[-1, MARKS.index(".")] else "."


def _is_one_amount(word: str, following: str) -> bool:
    return is_number(word) and (is_measure(following) or (word.isalpha() and is_number(following)))
