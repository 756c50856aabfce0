"""Fits dictated text to the sentence around the caret: its case, spaces and last mark."""

from dataclasses import replace
from typing import NamedTuple

from oracle_desktop.speech.dictated import Dictated
from oracle_desktop.speech.transcript import MARKS, mark_of, unmarked, with_mark
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.spacing import CLOSING, needs_space
from oracle_desktop.text.tokens import starts_sentence, tokenize

_SPACES = " \t"


class Fitted(NamedTuple):
    before: str
    """The text before the caret as it should now be. Only its end may differ."""
    dictated: Dictated
    space_after: str


def fit(before: str, after: str, dictated: Dictated, *, follows_last: bool) -> Fitted:
    """Fit `dictated` to a caret. Only if it `follows_last` may it mend a mark."""
    before = with_mark(before, dictated.previous_mark if follows_last else None)
    opens_sentence = _opens_sentence(before)
    if dictated.text[0] in CLOSING or dictated.text[0] == "\n":
        before = before.rstrip(_SPACES)
    else:
        before += " " * needs_space(before)
        dictated = _recased(dictated, opens_sentence)
    text, following = dictated.text, after.lstrip(_SPACES)[:1]
    goes_on = following.islower() or (following in CLOSING and not opens_sentence)
    if dictated.guessed_ending and (
        following in tuple(MARKS) or (goes_on and mark_of(text) == ".")
    ):
        text = unmarked(text)  # The sentence has its own mark, or goes on after the caret.
    space_after = " " * (after[:1].isalnum() and needs_space(text))
    return Fitted(before, replace(dictated, text=text), space_after)


def _opens_sentence(before: str) -> bool:
    """A list's item opens one too, as does a heading."""
    line = before.rpartition("\n")[2]
    return not any(map(str.isalnum, line)) or starts_sentence([key for *_, key in tokenize(line)])


def _recased(dictated: Dictated, opens_sentence: bool) -> Dictated:
    """Give the first word, and its other readings, the case that its place calls for."""
    if not opens_sentence and dictated.opens_with_name:
        return dictated

    def recase(text: str) -> str:
        first, space, rest = text.partition(" ")
        lowered = first.lower() if first.istitle() and first != "I" else first
        return (capitalise(first) if opens_sentence else lowered) + space + rest

    doubts = [
        doubt if doubt.start else replace(doubt, readings=[*map(recase, doubt.readings)])
        for doubt in dictated.doubts
    ]
    return replace(dictated, text=recase(dictated.text), doubts=doubts)
