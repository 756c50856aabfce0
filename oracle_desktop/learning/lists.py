"""Reads a list for My Words, as people type it, paste it, or save it from a spreadsheet.

Under a header row, only the columns that it names are read. Whatever stands above it is a title.
"""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import read_text
from oracle_desktop.storage.profile import checked_phrase, tidy_word
from oracle_desktop.text.terms import tidy_term
from oracle_desktop.text.wordlists import word_list

LONGEST_LIST = 2_000_000
"""In characters."""

_REMARK = re.compile(r"(?m)^\ufeff?(?:# |```|sep=.$).*")
_ARROW = re.compile(r"(?m)^([^\t\n,;]|;(?=\S))([^\t\n,;]{0,120}?) *(?:[-=]>|→| = ) *")
"""What people type between the two halves of a pair."""
_QUOTED = re.compile(r'"[^"]*"')
_SEPARATOR = re.compile(r"(?<=[^\n,;])[,;]")
_BULLET = re.compile(r"\A(?:[-*•–]|\d{1,4}[.)])\s+")
_HEADER_WITHIN = 6
"""Rows from the top."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    rows: list[Row]
    separator: str
    columns: list[int]
    """Those that the header names. It is empty if there is no header."""


def read_list_file(path: Path) -> str:
    return _within_limit(read_text(path)[0])


def read_words(text: str) -> list[str]:
    """Return the words and phrases of a list, which lines, commas or semicolons part."""
    rows, _, columns = _table(_lines(text), ["learning-headers-words"])
    return [
        _checked(tidy_word, _BULLET.sub("", cell.strip()), line)
        for line, cells in rows
        for place, cell in enumerate(cells)
        if cell.strip() and place in (columns or [place])
    ]


def read_pairs(text: str) -> dict[str, str]:
    """Return the snippets or corrections of a list that has one a row."""
    headers = ["learning-headers-typed", "learning-headers-meant"]
    rows, separator, columns = _table(_ARROW.sub("\\1\\2\t", _lines(text)), headers)
    pairs = {}
    for line, cells in rows:
        if columns:
            key, value = ("".join(cells[place : place + 1]) for place in columns)
        else:
            filled = [place for place, cell in enumerate(cells) if cell.strip()]
            key, *rest = cells[filled[0] : filled[-1] + 1]
            value = separator.join(rest)  # A phrase may have commas of its own.
        if not value.strip():
            raise OracleError(f"Line {line:,} needs two parts, with a tab, a comma or -> between.")
        pairs[_checked(tidy_term, key, line)] = _checked(checked_phrase, value.strip(), line)
    return pairs


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_LIST:
        raise OracleError(f"A list may have {LONGEST_LIST:,} characters. Add it in parts.")
    return text


def _lines(text: str) -> str:
    return _REMARK.sub("", "\n".join(_within_limit(text).splitlines()))


def _table(text: str, headers: list[str]) -> Table:
    """`headers` has, for each column wanted, the word list of what that column may be called."""
    unquoted = _QUOTED.sub("x", text)
    first = _SEPARATOR.search(unquoted)
    tabbed = 2 * unquoted.count("\t") >= sum(map(bool, unquoted.split("\n")))
    separator = first[0] if first and not tabbed else "\t"
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    try:
        rows = [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise OracleError(
            f"A quotation mark on or before line {reader.line_num:,} is out of place."
        ) from error
    for number, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        names = [cell.strip(" \ufeff\xa0:").lower() for cell in cells]
        columns = [[p for p, name in enumerate(names) if name in word_list(h)] for h in headers]
        if all(columns):
            return Table(rows[number + 1 :], separator, [places[0] for places in columns])
    return Table(rows, separator, [])


def _checked(check: Callable[[str], str], cell: str, line: int) -> str:
    try:
        return check(cell)
    except OracleError as error:
        raise OracleError(f"Line {line:,}: {error}") from error
