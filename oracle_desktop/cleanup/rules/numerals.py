"""Finds runs of number words, and reads their values with text2num.

The library is lenient: it takes "zero five" for 5. So a run is read only if it is one well-formed
number, and any other is left to the rules that know times, years and digits.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from text_to_num import alpha2digit, text2num

from oracle_desktop.cleanup.rules.wording import WORD_START, after, any_of, before, words_of
from oracle_desktop.text.wordlists import word_list

SCALES = {
    "hundred": 10**2,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
ZEROS = ("zero", "nought", "oh")
_CARDINAL = any_of(word_list("rules-cardinals")) + r"\b"
_ORDINAL = any_of(word_list("rules-ordinals")) + r"\b"
_SCALE = any_of(SCALES) + r"\b"
_LINK = (
    r"(?:(?:(?<=hundred)|(?<=thousand)|(?<=illion))(?:,|,?\sand)\s"
    r"|(?:[ \u00a0-]|\r?\n)(?:(?:point|oh)[ -])*"
    r"|,? (?:um|uh|erm?),? )"  # A run that a filler breaks is taken in, so as to be left whole.
)
_RUN = re.compile(
    rf"{WORD_START}(?:[Aa] (?={_SCALE})|[Pp]oint (?:oh )*)?(?:{_CARDINAL}{_LINK})*"
    rf"(?:{_CARDINAL}(?: and a half(?: {_SCALE})?)?|{_ORDINAL})"
)
_ORDINAL_IN_DIGITS = re.compile(r"\d+(?:st|nd|rd|th)")


def is_number(word: str) -> bool:
    return word[:1].isdigit() or word.lower() in word_list("rules-cardinals")


def is_measure(word: str) -> bool:
    forms = word, word.removesuffix("s"), word.removesuffix("es")
    return not word_list("rules-measures").isdisjoint(forms)


@dataclass
class Run:
    """Number words in a row."""

    text: str
    start: int
    end: int

    @property
    def said(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.said)

    @property
    def left(self) -> str:
        return before(self.text, self.start)

    @property
    def right(self) -> str:
        return after(self.text, self.end)

    @cached_property
    def previous(self) -> str:
        """The word just before, if no mark comes between."""
        return "".join(words_of(self.left)[-1:]) if self.left[-2:-1].isalnum() else ""

    @cached_property
    def following(self) -> list[str]:
        """The words after, up to the first mark."""
        return words_of(re.split(r"[^\w '’-]", self.right, maxsplit=1)[0])

    @property
    def next_word(self) -> str:
        return self.following[0] if self.following else ""

    @property
    def is_measured(self) -> bool:
        return is_measure(self.next_word) or self.following[:2] == ["per", "cent"]


def runs(text: str) -> Iterator[Run]:
    return (Run(text, *found.span()) for found in _RUN.finditer(text))


def whole_number(words: list[str]) -> int | None:
    """Return the value of `words`, if they are one well-formed whole number."""
    large = [SCALES[word] for word in words if word in SCALES and word != "hundred"]
    disordered = any(one <= other for one, other in pairwise(large))
    if disordered or not words or (len(words) > 1 and not set(ZEROS).isdisjoint(words)):
        return None
    if words == ["oh"]:
        return 0
    try:
        return int(text2num(" ".join(["one", *words[1:]] if words[0] == "a" else words), "en"))
    except ValueError:
        return None


def digits(words: list[str]) -> str | None:
    """Return the digits that `words` name one at a time."""
    values = [whole_number([word]) for word in words]
    return None if any(v is None or v > 9 for v in values) else "".join(map(str, values))


def two_digits(words: list[str]) -> str | None:
    """Read the second half of a time or a year: "oh five", "forty five"."""
    if len(words) == 2 and words[0] in ZEROS:
        return digits(words)
    value = whole_number(words)
    return str(value) if value and 10 <= value < 100 else None


def ordinal(words: list[str]) -> str | None:
    """Return "21st" for "twenty first"."""
    written = str(alpha2digit(" ".join(words), "en", 0))
    return written if _ORDINAL_IN_DIGITS.fullmatch(written) else None


def amount(words: list[str], *, grouped_from: int = 10_000) -> str | None:
    """Write a whole number or a decimal. Round millions keep their word: "2.5 million"."""
    scale = ""
    large = [word for word in words if SCALES.get(word, 0) >= SCALES["thousand"]]
    if len(words) > 1 and large == words[-1:] != ["thousand"]:
        words, scale = words[:-1], " " + words[-1]
    fraction: str | None = ""
    if words[-3:] == ["and", "a", "half"]:
        words, fraction = words[:-3], None if words[-4] in SCALES else "5"
    elif "point" in words:
        place = words.index("point")
        words, decimals = words[:place] or ["zero"], words[place + 1 :]
        fraction = digits(decimals) or two_digits(decimals)
    value = whole_number(words)
    if value is None or fraction is None:
        return None
    return f"{value:{',' * (value >= grouped_from)}}{'.' * bool(fraction)}{fraction}{scale}"
