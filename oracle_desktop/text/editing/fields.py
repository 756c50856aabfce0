"""The fields of a snippet: `{name}` is filled in by the user, and `{date}` is today's date.

Snippets also hold code, whose braces mean something else. So a snippet with any brace that is not
a field's has no fields at all, and nor has a line that reads as code. A field is inserted just as
it was written, so one that is taken for a field wrongly still comes out unchanged.
"""

import re
from typing import NamedTuple

HELP = "Write {name} for a field that Tab steps to, and {date} for today’s date."

_DATE = "date"
_SIGILS = ("$", "%", "@")
"""Before a brace, each makes it a variable, except in a price."""
_PRICE = re.compile(r"\$\{[a-z ]*(?:amount|balance|charge|cost|fee|price|sum|total)\}")
_FIELD = re.compile(r"\{([^\W\d_](?:[\w'’ -]{0,38}\w)?)\}")
_CODE = re.compile(
    r"""`|\\[\w{]|</?[A-Za-z][^<>@\n]*>    # Markdown code, TeX, HTML
    |[A-Za-z]/\{|[_^]\{                   # A path, a subscript
    |\w\(f?["'{]                          # A call
    |[\w\]]\s?[-+:]?=(?:\s?f?["']|\{)     # An assignment, an attribute or a query
    |["']\s?:\s?["']?\{                   # A key and its value
    |^\s*(?:import|export|const|let|var|return)\s+\{""",
    re.VERBOSE,
)


class Field(NamedTuple):
    start: int
    end: int
    name: str
    """In lower case. Fields of one name are filled with the same text."""


def _find(phrase: str) -> list[Field]:
    if "```" in phrase or re.search("[{}]", _FIELD.sub("", phrase)):
        return []
    return [
        Field(*match.span(), match[1].lower())
        for line in re.finditer(".+", phrase)
        if "{" in line[0] and not _CODE.search(line[0])
        for match in _FIELD.finditer(phrase, *line.span())
        if not phrase.endswith(_SIGILS, 0, match.start()) or _PRICE.match(phrase, match.start() - 1)
    ]


def field_names(phrase: str) -> list[str]:
    """Return the names of the fields that the user fills, each once and in order."""
    return list(dict.fromkeys(field.name for field in _find(phrase) if field.name != _DATE))


def expand(phrase: str, today: str) -> tuple[str, list[Field]]:
    """Return the text to insert for a snippet, and the fields that are left to fill in it."""
    text, fields, copied = "", [], 0
    for start, end, name in _find(phrase):
        text += phrase[copied:start]
        if name == _DATE:
            text += today
        else:
            fields.append(Field(len(text), len(text) + end - start, name))
            text += phrase[start:end]
        copied = end
    return text + phrase[copied:], fields
