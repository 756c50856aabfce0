"""Moves text in and out of a QTextDocument without losing what Qt would merge.

Qt knows one paragraph separator. Here a separator can stand for another character, which is kept
in its format and so survives undo. That serves a file's odd line ends, and it serves speed: Qt
lays out a whole paragraph on every key, so a very long one is shown as several, parted at spaces.
"""

import re
from collections.abc import Iterator

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import OTHER_NEWLINE

LONGEST_RUN = 200_000
"""Characters without a space or line end. Nothing longer can be laid out in good time."""

_LONG, _PART = 5_000, 1_000
_STANDS_FOR = QTextFormat.Property.UserProperty + 1
_ODD_END = re.compile(f"([\r\u2029\ufdd0\ufdd1{OTHER_NEWLINE}])")
_SEPARATOR = "\u2029"


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Yield stretches of text, each with the character that the separator after it stands for."""
    start = 0
    while len(text) - start > _LONG:
        line_end = text.rfind("\n", start, start + _LONG)
        if line_end >= 0:
            cut = line_end
        elif (cut := text.find(". ", start + _PART, start + _LONG) + 1) == 0:
            cut = text.find(" ", start + _PART)
            line_end = text.find("\n", start, len(text) if cut < 0 else cut)
            cut = cut if line_end < 0 else line_end
        if (len(text) if cut < 0 else cut) - start > LONGEST_RUN:
            raise OracleError(
                f"The text has a run of over {LONGEST_RUN:,} characters with no space."
            )
        if cut < 0:
            break
        yield text[start:cut], text[cut]
        start = cut + 1
    yield text[start:], ""


def split(text: str) -> list[tuple[str, str]]:
    """Cut `text` into parts for `insert`, each small enough to lay out at once."""
    pieces = [*_ODD_END.split(text), ""]
    return [
        (part, ending or odd)
        for piece, odd in zip(pieces[::2], pieces[1::2], strict=True)
        for part, ending in _parts(piece)
    ]


def insert(cursor: QTextCursor, part: str, ending: str) -> None:
    if part.startswith(("\ufeff", "\ufffe")):  # PySide would take it for a byte-order mark.
        start = cursor.selectionStart()
        cursor.insertText(f" {part}", QTextCharFormat())
        extra = QTextCursor(cursor)
        extra.setPosition(start)
        extra.setPosition(start + 1, QTextCursor.MoveMode.KeepAnchor)
        extra.removeSelectedText()
    else:
        cursor.insertText(part, QTextCharFormat())
    if ending:
        style = QTextCharFormat()
        if ending != "\n":
            style.setProperty(_STANDS_FOR, ord(ending))
        cursor.insertBlock(QTextBlockFormat(), style)


def read(document: QTextDocument, start: int, end: int) -> str:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    first, *rest = cursor.selectedText().split(_SEPARATOR)
    block, parts = document.findBlock(start), [first]
    for part in rest:
        block = block.next()
        parts += chr(block.charFormat().intProperty(_STANDS_FOR) or ord("\n")), part
    return "".join(parts)
