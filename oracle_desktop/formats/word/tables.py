"""Adds and removes the rows of a Word table."""

from copy import deepcopy

from lxml.etree import SubElement

from oracle_desktop.formats.word.package import W
from oracle_desktop.formats.word.paragraphs import parent_of, set_text
from oracle_desktop.formats.word.pieces import (
    CELL,
    NOTE_MARKS,
    PARAGRAPH,
    PARAGRAPH_STYLE,
    REVISIONS,
    ROW,
    RUN,
    RUN_STYLE,
    TABLE,
    TEXT,
    Element,
)

_MERGED_DOWN = f"{W}vMerge"
_UNSEEN = [*NOTE_MARKS, _MERGED_DOWN, *(f"{W}{tag}" for tag in ("drawing", "pict", "object"))]


def add_rows_after(row: Element, lines: list[str]) -> bool:
    """Add a row like `row` for each line, if each has a cell's text between its tabs."""
    cells, texts = row.findall(CELL), [line.split("\t") for line in lines]
    if len(cells) < 2 or any(len(line) != len(cells) for line in texts):
        return False
    for line in reversed(texts):
        row.addnext(new := row.makeelement(ROW))
        _copy_style(row, f"{W}trPr", new)
        for model, text in zip(cells, line, strict=True):
            _copy_style(model, f"{W}tcPr", cell := SubElement(new, CELL))
            _copy_style(
                model, f"{PARAGRAPH}/{PARAGRAPH_STYLE}", words := SubElement(cell, PARAGRAPH)
            )
            _copy_style(model, f"{PARAGRAPH}/{RUN}/{RUN_STYLE}", run := SubElement(words, RUN))
            set_text(SubElement(run, TEXT), text)
    return True


def _copy_style(model: Element, path: str, target: Element) -> None:
    if (style := model.find(path)) is not None:
        target.append(style := deepcopy(style))
        for part in list(style.iter(_MERGED_DOWN, f"{W}tblHeader", *REVISIONS)):
            parent_of(part).remove(part)


def remove_row(row: Element) -> None:
    """Remove a row, unless it holds something that the text does not show, such as a picture."""
    table = next(row.iterancestors(TABLE), None)
    if next(row.iter(*_UNSEEN), None) is None:
        parent_of(row).remove(row)
        if table is not None and next(table.iter(ROW), None) is None:
            parent_of(table).remove(table)
