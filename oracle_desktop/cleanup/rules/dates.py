"""Reads a run of number words as a day, a year or a time of day."""

import re

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.numerals import Run, ordinal, two_digits, whole_number
from oracle_desktop.cleanup.rules.wording import DOUBTFUL, SURE, words_of
from oracle_desktop.text.wordlists import word_list

_ALSO_VERBS = ("may", "march")
_CLOCK_WORD = re.compile(r" (?:[ap]\.? ?m\b(?! I\b)|o['’ ]?clock\b)", re.IGNORECASE)
_HALF_OR_QUARTER_PAST = re.compile(r"\b(half|(?:a )?quarter) past \Z", re.IGNORECASE)
_BEFORE_A_TIME = ("at", "by", "until", "till", "from", "to", "for", "around", "before", "after")
_DAYS_IN_A_MONTH = 31


def _proposal(run: Run, written: str, sure: bool, reason: str, start: int = 0) -> Proposal:
    confidence = SURE if sure else DOUBTFUL
    return Proposal(run.start - start, run.end, [written], confidence, Source.NUMBER, reason)


def _is_counting(run: Run) -> bool:
    """Say whether a unit follows, so that the run is neither a date nor a time."""
    following = run.next_word.removesuffix("s")
    return run.is_measured or following in word_list("cleanup-units") or following == "over"


def _follows_a_month(run: Run) -> bool:
    if run.previous not in _ALSO_VERBS:
        return run.previous in word_list("rules-months")
    earlier = "".join(words_of(run.left)[-2:-1])
    named = run.left.rstrip().endswith(run.previous.title())
    return named or earlier in word_list("rules-date-cues") | word_list("rules-days")


def day(run: Run) -> Proposal | None:
    """Read "March third" and "the third of March"."""
    written = ordinal(run.words)
    if _follows_a_month(run):
        written = written or str(whole_number(run.words) or "")
    elif not (run.next_word == "of" and word_list("rules-months") & {*run.following[1:2]}):
        return None
    if not written or int(written.rstrip("stndrh")) > _DAYS_IN_A_MONTH or _is_counting(run):
        return None
    return _proposal(run, written, written[-1].isalpha() or not run.following, "A date.")


def year(run: Run) -> Proposal | None:
    """Read "nineteen eighty four" and "twenty oh five"."""
    century, rest = whole_number(run.words[:1]), two_digits(run.words[1:])
    if not (century and rest and 11 <= century <= 20) or whole_number(run.words):
        return None
    if _is_counting(run):
        return None
    dated = word_list("rules-date-cues") | word_list("rules-months") | word_list("rules-ordinals")
    cued = not dated.isdisjoint(words_of(run.left)[-1:])
    sure = century >= 18 and (cued or len(run.words) > 2 or rest[-1] != "0")
    return (
        _proposal(run, f"{century}{rest}", sure, "A year.")
        if sure or cued or century >= 18
        else None
    )


def time_of_day(run: Run) -> Proposal | None:
    """Read "five pm", "at three thirty" and "half past three"."""
    hour, minutes = whole_number(run.words[:1]), two_digits(run.words[1:])
    if not hour or hour > 12 or (_is_counting(run) and not _CLOCK_WORD.match(run.right)):
        return None
    if len(run.words) == 1:
        if past := _HALF_OR_QUARTER_PAST.search(run.left):
            minutes = "30" if past[1].lower() == "half" else "15"
            return _proposal(run, f"{hour}:{minutes}", True, "A time.", len(past[0]))
        return _proposal(run, str(hour), True, "A time.") if _CLOCK_WORD.match(run.right) else None
    if not minutes or int(minutes) >= 60:
        return None
    nearby = {*words_of(run.left)[-5:], *run.following[:3]}
    cued = not nearby.isdisjoint(word_list("rules-time-cues") | word_list("rules-days"))
    placed = run.previous in _BEFORE_A_TIME
    if _CLOCK_WORD.match(run.right) or (placed and cued and run.previous not in ("to", "for")):
        return _proposal(run, f"{hour}:{minutes}", True, "A time.")
    if not placed:
        return None
    choices = [f"{hour}:{minutes}", f"{hour}{minutes}", f"{hour}.{minutes}"]
    reason = "It may be a time, a number or a price."
    return Proposal(run.start, run.end, choices, DOUBTFUL, Source.NUMBER, reason)
