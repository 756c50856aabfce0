"""Writes spoken numbers, money, dates, times and percentages in digits. No value ever changes.

Each run of number words goes to the readers in turn, and the first that knows it answers. A run
that could be read two ways ("two fifty milligram tablets") is only offered, with both. Numbers
under ten stay words ("one of us"), unless they measure or name something.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.dates import day, time_of_day, year
from oracle_desktop.cleanup.rules.numerals import (
    SCALES,
    Run,
    amount,
    digits,
    is_number,
    ordinal,
    runs,
    two_digits,
    whole_number,
)
from oracle_desktop.cleanup.rules.wording import (
    DOUBTFUL,
    SURE,
    any_of,
    first_word,
    opens_sentence,
    words_of,
)
from oracle_desktop.text.wordlists import word_list

_CURRENCIES = {"dollar": "$", "euro": "€", "pound": "£"}
_CURRENCY = re.compile(rf" ({'|'.join(_CURRENCIES)})s?\b(?![-'’])", re.IGNORECASE)
_SMALL_CHANGE = re.compile(r" (?:and )?([a-z]+(?:[ -][a-z]+)?) (?:cents?|pence)\b")
_PERCENT = re.compile(r" per ?cent\b", re.IGNORECASE)
_RANGE = (" to ", " or ", " through ")
_DIGIT_BEFORE, _DIGIT_AFTER = re.compile(r"\d[ -]?\Z"), re.compile(r"[ -]\d")
_AND_A_FRACTION = re.compile(rf" and a {any_of(word_list('rules-ordinals') | {'half', 'quarter'})}")
_SHORTEST_CODE = 5
"""So many single digits in a row are a telephone number or the like."""


def numbers(text: str) -> Iterator[Proposal]:
    found = [run for run in runs(text) if not _is_best_left(run)]
    reached = 0
    for run, following in pairwise([*found, None]):
        if run and run.start >= reached:
            if following and _is_range(run, following):
                proposal, reached = _range(run, following), following.end
            else:
                proposal = _read(run)
            if proposal:
                yield proposal
                reached = max(reached, proposal.end)


def _proposal(start: int, end: int, choices: list[str], reason: str, sure: bool = True) -> Proposal:
    return Proposal(start, end, choices, SURE if sure else DOUBTFUL, Source.NUMBER, reason)


def _is_best_left(run: Run) -> bool:
    """Say whether a run is a name, or only a part of what states the amount."""
    named = run.said[0].isupper() and not run.said.isupper() and not opens_sentence(run.left)
    among_digits = _DIGIT_BEFORE.search(run.left) or _DIGIT_AFTER.match(run.right)
    joined = "\n" in run.said or run.right[:1] in ("'", "’", "/", "@")
    unfinished = _AND_A_FRACTION.match(run.right) or run.next_word in word_list(
        "rules-number-tails"
    )
    headless = run.words[0] in SCALES or (  # "a few hundred", "half a million"
        run.words[0] == "a" and run.previous in ("half", "quarter", "of")
    )
    return bool(named or among_digits or joined or unfinished or headless)


def _read(run: Run) -> Proposal | None:
    for reader in (time_of_day, day, year, _amount, _ordinal, _digit_by_digit, _hundreds):
        if proposal := reader(run):
            return proposal
    return None


def _is_range(low: Run, high: Run) -> bool:
    between = low.text[low.end : high.start] if high.start - low.end < 10 else ""
    linked = between in _RANGE or (between == " and " and low.previous == "between")
    return linked and bool(amount(low.words) and amount(high.words)) and not time_of_day(low)


def _range(low: Run, high: Run) -> Proposal | None:
    """Write both ends of "five to ten percent", or neither."""
    scale = high.words[-1]
    if scale in ("hundred", "thousand") and scale not in low.words:
        multiplier = whole_number(high.words[:-1]) or 0
        if (whole_number(low.words) or 0) < multiplier:  # "two to three hundred"
            return None
    last = time_of_day(high) or _amount(high, in_range=True)
    if not last or not (first := amount(low.words)):
        return None
    link = low.text[low.end : high.start]
    choices = [first + link + choice for choice in last.alternatives]
    return _proposal(low.start, last.end, choices, "A range.", last.confidence == SURE)


def _amount(run: Run, *, in_range: bool = False) -> Proposal | None:
    written = amount(run.words)
    if not written or _is_an_idiom(run):
        return None
    doubt = _doubt(run)
    if percent := _PERCENT.match(run.right):
        end = run.end + percent.end()
        return _proposal(run.start, end, [written + "%"], doubt or "A percentage.", not doubt)
    if not (in_range or doubt) and (money := _money(run)):
        return money
    if len(written) == 1 and not (run.is_measured or _is_a_label(run)):
        return None
    choices = [written, *_splits(run)] if doubt else [written]
    return _proposal(run.start, run.end, choices, doubt or "A number.", not doubt)


def _is_an_idiom(run: Run) -> bool:
    """Spare "a million thanks", "at one point five people" and "at this point five people"."""
    vague = run.words[0] == "a" and len(run.words) == 2
    pointed = run.words[0] == "point" or (
        run.previous == "at" and run.words[:2] == ["one", "point"]
    )
    return (vague or pointed) and not run.is_measured


def _is_a_label(run: Run) -> bool:
    """Say whether a small number names something, as in "page six", but not "part one of us"."""
    return run.previous in word_list("rules-labels") and run.next_word != "of"


def _doubt(run: Run) -> str:
    """Return why a well-formed number may yet be two, or nothing."""
    if "," in run.said:
        return "The comma may part two numbers."
    if run.words[0] == "point":
        return "“Point” may be meant as a word."
    if run.previous == "between" and "and" in run.words and run.next_word != "and":
        return "It may be the two ends of a range."
    return "It may be a count and a size." if _sizes_a_plural(run) and _splits(run) else ""


def _sizes_a_plural(run: Run) -> bool:
    """Say whether a unit and a plural follow, as in "-hour sessions" or "milligram tablets"."""
    nouns = run.following[1:4]
    if run.right.startswith("-"):
        return any(noun.endswith("s") for noun in nouns[:1])
    singular_unit = run.is_measured and not run.next_word.endswith("s")
    return singular_unit and not word_list("rules-dose-forms").isdisjoint(nouns)


def _splits(run: Run) -> list[str]:
    """Write a run as a count in words and a size in digits: "two 100"."""
    count, _, size = run.said.partition(" ")
    words = words_of(size)
    written = amount(words) if is_number(run.words[0]) and words[:1] != ["point"] else None
    return [f"{count} {written}"] if written else []


def _money(run: Run) -> Proposal | None:
    currency = _CURRENCY.match(run.right)
    if not currency:
        return None
    name, written = currency[1].lower(), amount(run.words, grouped_from=1000) or ""
    change = _SMALL_CHANGE.match(run.right, currency.end())
    cents = whole_number(change[1].replace("-", " ").split()) if change else None
    if change and cents and cents < 100 and whole_number(run.words) and " " not in written:
        choice = f"{_CURRENCIES[name]}{written}.{cents:02}"
        return _proposal(run.start, run.end + change.end(), [choice], "A sum of money.")
    rest = run.right[currency.end() :]
    if name == "pound" or (rest[:1] == " " and is_number(first_word(rest))):
        return None  # It may be a weight, or "five dollars fifty".
    choice = _CURRENCIES[name] + written
    return _proposal(run.start, run.end + currency.end(), [choice], "A sum of money.")


def _ordinal(run: Run) -> Proposal | None:
    """Read "her twenty first birthday", but not "a tenth" or "the thirty second timer"."""
    written = ordinal(run.words)
    owners = word_list("rules-determiners") | word_list("rules-pronoun-determiners")
    if not written or len(written) < len("10th") or run.previous not in owners - {"a", "an"}:
        return None
    return _proposal(run.start, run.end, [written], "A number.", run.words[-1] != "second")


def _digit_by_digit(run: Run) -> Proposal | None:
    written = digits(run.words)
    if not written or len(written) < 3 or written in "0123456789876543210":  # Counting.
        return None
    sure = len(written) >= _SHORTEST_CODE and not run.is_measured
    return _proposal(run.start, run.end, [written], "A number, said digit by digit.", sure)


def _hundreds(run: Run) -> Proposal | None:
    """Read "one twenty over eighty". Anywhere else, "two fifty" may be two numbers."""
    first, rest = digits(run.words[:1]), two_digits(run.words[1:])
    if not (first and rest) or first == "0":
        return None
    if run.next_word == "over" and any(map(is_number, run.following[1:2])):
        return _proposal(run.start, run.end, [first + rest], "A reading.")
    choices = [*_splits(run), first + rest] if run.is_measured else [first + rest, *_splits(run)]
    return _proposal(run.start, run.end, choices, "It may be one number or two.", False)
