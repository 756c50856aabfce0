"""Moves text in and out of a QTextDocument without losing what Qt would merge.

Qt knows one paragraph separator. Here a separator can stand for another character, which is kept
in its format and so survives undo. That serves a file's odd line ends, and it serves speed: Qt
lays out a whole paragraph on every key, so a very long one is shown as several. It is parted at a
space if it has one, and otherwise at a letter, which is then painted at the end of its part.
"""

import re
from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import (
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from oracle_desktop.storage.documents import OTHER_NEWLINE
from oracle_desktop.ui.editor.mirror import Positions, code_units

_LONGEST_PART, _SHORTEST_PART = 5_000, 1_000
_STANDS_FOR = QTextFormat.Property.UserProperty + 1
_ODD_END = re.compile(f"([\r\u2029\ufdd0\ufdd1{OTHER_NEWLINE}])")
_PLAIN = QTextCharFormat()
_SEPARATOR = "\u2029"


def _cuts(text: str) -> Iterator[int]:
    """Yield the places of the characters at which `text` is parted."""
    start = 0
    while len(text) - start > _LONGEST_PART:
        first, last = start + _SHORTEST_PART, start + _LONGEST_PART
        if (cut := text.rfind("\n", start, last)) < 0:
            after_sentence = text.find(". ", first, last) + 1
            cut = after_sentence or max(text.find(" ", first, last), first)
        yield cut
        start = cut + 1


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Yield stretches of text, each with the character that the separator after it stands for."""
    start = 0
    for cut in _cuts(text):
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
        cursor.insertText(f" {part}", _PLAIN)
        extra = QTextCursor(cursor)
        extra.setPosition(start)
        extra.setPosition(start + 1, QTextCursor.MoveMode.KeepAnchor)
        extra.removeSelectedText()
    else:
        cursor.insertText(part, _PLAIN)
    if ending:
        _insert_separator(cursor, ending)


def _insert_separator(cursor: QTextCursor, character: str) -> None:
    for unit in code_units(character).tolist():
        style = QTextCharFormat()
        if character != "\n":
            style.setProperty(_STANDS_FOR, unit)
        cursor.insertBlock(QTextBlockFormat(), style)


def part_if_long(block: QTextBlock) -> None:
    """Part a paragraph that edits have made far too long. Its text stays the same."""
    if block.length() > 2 * _LONGEST_PART:
        cursor = QTextCursor(block)
        text = read(cursor.document(), block.position(), block.position() + block.length() - 1)
        positions = Positions(text, block.position())
        for cut in _cuts(text):
            cursor.setPosition(positions.to_qt(cut))
            cursor.setPosition(positions.to_qt(cut + 1), QTextCursor.MoveMode.KeepAnchor)
            _insert_separator(cursor, text[cut])


def _separator_before(block: QTextBlock) -> str:
    return chr(block.charFormat().intProperty(_STANDS_FOR) or ord("\n"))


def read(document: QTextDocument, start: int, end: int) -> str:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    first, *rest = cursor.selectedText().split(_SEPARATOR)
    block, parts = document.findBlock(start), [first]
    separators: dict[int, str] = {}  # A format's number is far quicker to get than the format.
    for part in rest:
        block = block.next()
        if (number := block.charFormatIndex()) not in separators:
            separators[number] = _separator_before(block)
        parts += separators[number], part
    return "".join(parts)


def draw_ending(painter: QPainter, block: QTextBlock, corner: QPointF) -> None:
    """Paint the letter at which a paragraph was parted after `block`, if it was."""
    if block.next().isValid() and (letter := _separator_before(block.next())).isprintable():
        line = block.layout().lineAt(block.layout().lineCount() - 1)
        end = QPointF(line.naturalTextRect().right(), line.y() + line.ascent())
        painter.drawText(corner + end, letter)
