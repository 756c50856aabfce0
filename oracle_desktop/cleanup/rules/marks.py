"""Turns spoken marks ("comma", "new paragraph") into marks.

A mark's name may be meant as a word, so the n-gram model weighs the two readings:
    log odds = log P(left, mark, right) - log P(left, name, right)
"Period" and "colon" are everyday nouns, and a lost one does harm. For them the sentence tagger's
log odds of a mark at that place are added, and the bar is higher. A recogniser that punctuates
puts marks of its own at the pauses around a name, and those go with it.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.numerals import is_number
from oracle_desktop.cleanup.rules.wording import (
    DOUBTFUL,
    REACH,
    SPACES,
    SURE,
    WORD_END,
    WORD_START,
    Wording,
    after,
    any_of,
    last_word,
    opens_sentence,
    words_of,
)
from oracle_desktop.errors import Progress
from oracle_desktop.neural.punctuation import TAGGED_WORD, Tagger
from oracle_desktop.text.tokens import WORD
from oracle_desktop.text.wordlists import list_lines, word_list

_MARKS = {
    name: mark.replace("¶", "\n")
    for mark, *names in (line.split("|") for line in list_lines("rules-marks"))
    for name in names
}
_NAME = re.compile(WORD_START + any_of(_MARKS, gap=f"[{SPACES}-]+") + WORD_END)
_NOUNS = ("period", "colon")
_DETERMINERS = word_list("rules-determiners") | word_list("rules-pronoun-determiners")
_STOPS = ",.?!:;"


class _Bars(NamedTuple):
    """The log odds at which a name is offered as a mark, and at which it is sure to be one."""

    offer: float
    sure: float


_USUAL = _Bars(1, 2)
_WHERE_A_NOUN_IS_DUE = _Bars(5, math.inf)
_PERIOD = _Bars(0, 5)
_RISK = 2.75
"""What each sign that "period" is a noun adds to its bar."""
_COLON_AFTER_A_HEADING, _COLON = _Bars(3, 5), _Bars(3, 12)
_LIKELY_END = 1
"""The lift of a full stop after words that often end a sentence."""
_HEADING = 0.75
"""How much more a heading lifts ":" than it lifts the organ. The tagger knows no headings."""
_DECISIVE = 12
"""Log odds beyond which the tagger is not asked."""
_WITHOUT_TAGGER = -2


class SpokenMarks:
    def __init__(self, wording: Wording, tagger: Callable[[], Tagger | None]) -> None:
        self._wording = wording
        self._tagger = tagger

    def propose(self, text: str, progress: Progress) -> Iterator[Proposal]:
        line_end = "\r\n" if "\r\n" in text else "\n"
        reached, written = 0, ""  # `written` ends the text up to `reached`, with its marks made.
        for found in _NAME.finditer(text):
            progress(found.start(), len(text))
            name, right = _name_of(found), after(text, found.end())
            left = (written + text[max(reached, found.start() - REACH) : found.start()])[-REACH:]
            if not (confidence := self._confidence(left, name, right)):
                continue
            eaten_left, new, eaten_right = self._fit(left, _MARKS[name], right)
            start = max(reached, found.start() - eaten_left)
            end = found.end() + eaten_right
            reason = f"“{name}” {'was' if confidence == SURE else 'may have been'} said as a mark."
            alternatives = [new.replace("\n", line_end)]
            yield Proposal(start, end, alternatives, confidence, Source.SPOKEN_MARK, reason)
            if confidence == SURE:
                reached, written = end, left[: len(left) - (found.start() - start)] + new

    def _confidence(self, left: str, name: str, right: str) -> float:
        """Return SURE for a mark, DOUBTFUL for what may be one, and 0 for a plain word."""
        mark, bare_left = _MARKS[name], left.rstrip(SPACES + _STOPS)
        pause = _pause_after(right)
        right_with_marks = _NAME.sub(lambda other: _MARKS[_name_of(other)], right)
        if not bare_left.rpartition("\n")[2].strip():  # As at the start of an utterance.
            alone = not right[len(pause) :].partition("\n")[0].strip()
            if alone or (pause and name != "colon"):
                return SURE
            if name in _NOUNS:
                return 0
            odds = self._wording.log_odds(left, "", name, right_with_marks)
        else:
            as_mark = mark if mark in _STOPS else left[len(bare_left) :] + mark
            as_word = left[len(bare_left) :] + name + pause
            future = right_with_marks[len(pause) :]
            odds = self._wording.log_odds(bare_left, as_mark, as_word, future)
        bars = self._bars(left, name, right)
        stopped = pause.strip(",")  # Then the tagger would find a mark here in either reading.
        if name in _NOUNS and not (
            stopped or bars is _COLON_AFTER_A_HEADING or abs(odds) > _DECISIVE
        ):
            odds += self._tagger_log_odds(bare_left, mark, right_with_marks)
        return SURE if odds >= bars.sure else DOUBTFUL * (odds >= bars.offer)

    def _bars(self, left: str, name: str, right: str) -> _Bars:
        ending = left.rstrip(SPACES)[-1:]
        previous = last_word(left) if ending.isalpha() else ""
        if previous in word_list("rules-determiners"):
            return _WHERE_A_NOUN_IS_DUE
        if name not in _NOUNS:
            return _USUAL
        subject = ending in ".?!" and right.lstrip(SPACES)[:1].isalpha()  # "Period pain is common."
        if previous in _DETERMINERS or (subject and not _NAME.match(right.lstrip(SPACES))):
            return _WHERE_A_NOUN_IS_DUE
        if name == "period":
            signs = (
                bool(previous) and self._wording.lift(left, ".") < _LIKELY_END,
                any(word in _DETERMINERS or is_number(word) for word in words_of(left)[-3:]),
                right.startswith("?"),
            )
            return _Bars(_PERIOD.offer, _PERIOD.sure + _RISK * sum(signs))
        as_mark, as_word = (
            self._wording.lift(left.rstrip(SPACES + ","), token) for token in (":", name)
        )
        heading = as_mark > max(0, as_word + _HEADING) and not ending.isdigit()
        return _COLON_AFTER_A_HEADING if heading else _COLON

    def _tagger_log_odds(self, left: str, mark: str, right: str) -> float:
        tagger, earlier = self._tagger(), TAGGED_WORD.findall(left)
        if not (tagger and earlier):
            return _WITHOUT_TAGGER
        words = earlier + TAGGED_WORD.findall(right.partition("\n")[0])
        none, comma, stop, question = tagger.tag(words).marks[len(earlier) - 1].clip(1e-4).tolist()
        if mark == ":":  # The tagger learned colons as commas.
            return math.log((comma + stop + question) / none)
        return math.log((stop + question) / (none + comma))

    def _fit(self, left: str, mark: str, right: str) -> tuple[int, str, int]:
        """Return how much goes before the name, what is written, and how much goes after it."""
        pause = _pause_after(right)
        rest = right[len(pause) :]
        spaces = rest[: len(rest) - len(rest.lstrip(SPACES))]
        kept = left.rstrip(SPACES)
        if mark in _STOPS:
            kept = _without_pause(left)
            if mark in ",;" and pause.strip(",;"):  # The recogniser began a sentence here.
                word = self._in_lower_case(rest[len(spaces) :])
                if word:
                    return len(left) - len(kept), mark + spaces + word, len(pause + spaces + word)
            return len(left) - len(kept), "" if kept.endswith(mark) else mark, len(pause)
        if "\n" in mark:
            return len(left) - len(kept), mark, len(pause + spaces)
        if mark == "“":
            return 0, mark, len(pause + spaces)
        if mark == "(":
            comma = kept.endswith(",")
            return comma * (len(left) - len(kept) + 1), " " * comma + mark, len(pause + spaces)
        following = _NAME.match(rest, len(spaces))
        if following and _MARKS[_name_of(following)] in _STOPS:  # Its pause goes with that one.
            return len(left) - len(kept.removesuffix(",")), mark, 0
        if mark == ")":
            paused = kept.endswith(",")
            return len(left) - len(kept) + paused, mark, int(paused and pause == ",")
        if kept.endswith(",") and pause.strip(","):  # A stop after the quote replaces the pause.
            return len(left) - len(kept) + 1, pause + mark, len(pause)
        return len(left) - len(kept), mark, len(pause) * kept.endswith(tuple(_STOPS))

    def _in_lower_case(self, text: str) -> str:
        """Return the word that begins `text`, if only a sentence's start gave it its capital."""
        word = WORD.match(text)
        lowered = self._wording.inside_a_sentence(word[0]) if word else ""
        return "" if text.startswith(lowered) or _NAME.match(text) else lowered


def _name_of(found: re.Match[str]) -> str:
    return " ".join(found[0].lower().replace("-", " ").split())


def _pause_after(right: str) -> str:
    return right[: len(right) - len(right.lstrip(",.?!;"))]


def _without_pause(left: str) -> str:
    """Take the spaces and marks from the end of `left`, but not the dot of an abbreviation."""
    kept = left.rstrip(SPACES + _STOPS)
    dotted = left.startswith(".", len(kept)) and not opens_sentence(kept + ".")
    return kept + "." * dotted
