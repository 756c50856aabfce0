"""Finds street addresses, with the towns and postcodes that follow them."""

import re
from collections.abc import Iterator

from oracle_desktop.text.wordlists import word_list


def _any_of(*names: str) -> str:
    words = sorted(word for name in names for word in word_list(name))
    return rf"(?i:{'|'.join(words)})\b"


_PLAIN_KIND = _any_of("learning-streets")
_ANY_KIND = _any_of("learning-streets", "learning-street-hints")
_OPENER = _any_of("learning-street-openers")
_NUMBER = r"\d{1,6}[A-Za-z]?(?:[ ]?[-–/&][ ]?\d{1,6}[A-Za-z]?)?\b"
_WORD = r"[^\W_][\w'’.-]{0,24}+"
_NAME = r"(?:[A-ZÀ-Þ][\w'’-]{0,24}+|\d+(?:st|nd|rd|th))(?:(?<!\w{4})\.)?"
_NOT_A_NAME = (
    r"(?!(?i:of|on|in|to|and|or|a|for|at|by|down|up|mi|km|mg|"
    r"(?:min|minute|hour|day|week|month|year|mile|time|lane|block)s?)\b)"
)
"""What follows a number in "a 5 minute walk" or "2 miles down the road"."""
_LOCALITY = (
    r"(?:(?:\.?,\s{0,3}|\.?[ ]*\n[ ]*|[ ](?:in[ ])?)"
    rf"(?:{_NAME}|[#]?\d[\w-]{{0,9}}+)(?![\w:])){{0,12}}"
)
"""The names and numbers that follow a street: a flat, a town, a county, a postcode."""
_LOWER_CASE_LOCALITY = rf"(?:,[ ]?{_WORD}(?:[ ]{_WORD})?(?=[,\n]|(?<=\.)|[ ]\w*\d|\Z)){{0,3}}"
_NUMBERED = re.compile(
    rf"""\d(?<![\w$£€]\d)(?<!\d[.,:/]\d)\d{{0,5}}[A-Za-z]?(?:[ ]?[-–/&][ ]?\d{{1,6}}[A-Za-z]?)?
    ,?[ ]{{1,2}}{_NOT_A_NAME}
    (?:(?:{_WORD}[ ]){{1,4}}?{_PLAIN_KIND}                        # 12 marlowe road
      |(?:{_NAME}[ ]){{1,4}}{_ANY_KIND}                           # 1600 Pendle Trail
      |(?:(?!the[ ]){_WORD}[ ]){{1,2}}?{_ANY_KIND}(?=,[ ]?{_WORD}(?:[,\n]|(?<=\.)|\Z))
      |The[ ]{_NAME}(?=,[ ]{_NAME})                               # 3 The Limes, Leeds
      |{_OPENER}(?:[ ][a-z']{{1,5}}){{0,2}}[ '’]{_NAME}           # 12 rue de Rivoli
      |{_NAME}(?:[ ]{_NAME}){{0,2}}(?=(?:,?\s{_NAME}){{1,4}},?\s  # 7 Kingsway, Leeds LS1 4AB
        (?:[A-Z]{{1,2}}\d\w?[ ]\d[A-Z]{{2}}|(?<=\b[A-Z]{{2}}[ ])\d{{5}})\b)
    ){_LOWER_CASE_LOCALITY}{_LOCALITY}""",
    re.VERBOSE,
)
_CARDINAL = _any_of("rules-cardinals")
_DICTATED = re.compile(
    rf"""\b(?:at|to|is)[ ](?P<address>(?:[Nn]umber[ ])?(?:{_CARDINAL}[ -]){{1,4}}{_NOT_A_NAME}
    (?:(?:{_WORD}[ ]){{1,2}}?{_PLAIN_KIND}                        # forty two marlowe road
      |(?:{_NAME}[ ]){{1,3}}(?=[A-Z]){_ANY_KIND}                  # Number Ten Marlowe Row
    ){_LOWER_CASE_LOCALITY}{_LOCALITY})""",
    re.VERBOSE,
)
_NAMED = re.compile(
    rf"""(?=[A-ZÀ-Þ])(?<!\w)
    (?:(?:{_NAME}[ ]){{1,3}}(?=[A-Z])(?!St\.?[ ][A-Z]){_PLAIN_KIND}            # Marlowe Road
      |\w{{2,24}}?(?:stra(?:ss|ß)e|str\.|weg|gasse|platz|straat|laan|gracht|gatan|vej)
       [ ]{_NUMBER}                                               # Lindenstraße 12
      |{_OPENER}(?:[ ][a-z']{{1,5}}){{0,2}}(?:[ ]{_NAME}){{1,3}},?[ ]{_NUMBER}  # Via Roma 10
    ){_LOCALITY}""",
    re.VERBOSE,
)
_ANNOUNCED = re.compile(
    rf"""\b(?i:(?:liv(?:es?|ed|ing)|resid(?:es?|ed|ing))[ ]at
        |(?:me|us|house|flat|home)[ ]at(?=[ ]\d+[ ][a-z]+[ ]{_ANY_KIND})
        |mov(?:ed?|ing)[ ]to(?=[ ]\d+[ ](?-i:[A-Z]))
        |address(?:[ ]is|[*_]*:)[*_:]*)\s{{1,3}}
    (?P<address>(?=\d|[A-Z]|flat|apt|unit)(?:[^\n.!?]|\.(?<!\w{{4}}\.)){{1,120}}{_LOCALITY})
    |\b(?i:p\.?[ ]?o\.?[ ]box)\b[^\n]{{0,80}}{_LOCALITY}""",
    re.VERBOSE,
)
_HOUSE = re.compile(rf"(?:{_NAME}[ ]){{0,3}}{_NAME},\s{{1,2}}\Z")
"""The name of a house or building, just before its street."""


def address_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield each street address, in no order."""
    for pattern in (_NUMBERED, _NAMED):
        for match in pattern.finditer(text):
            house = _HOUSE.search(text, max(0, match.start() - 60), match.start())
            yield (house or match).start(), match.end()
    for pattern in (_ANNOUNCED, _DICTATED):
        for match in pattern.finditer(text):
            yield match.span("address" if match["address"] else 0)
