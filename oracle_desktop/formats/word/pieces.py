"""The text of a Word body as Word shows it, in pieces that each know their element.

A paragraph is a line, and so is a table row, with tabs between its cells. A text box comes before
the paragraph that holds it. Tracked deletions, hidden text and the codes of fields are left out.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from lxml import etree

from oracle_desktop.formats.word.package import W, is_on

Element: TypeAlias = etree._Element

PARAGRAPH, PARAGRAPH_STYLE = f"{W}p", f"{W}pPr"
RUN, RUN_STYLE, TEXT = f"{W}r", f"{W}rPr", f"{W}t"
TABLE, ROW, CELL = f"{W}tbl", f"{W}tr", f"{W}tc"
TEXT_BOX = f"{W}txbxContent"
FIELD_MARK, FIELD_MARK_KIND = f"{W}fldChar", f"{W}fldCharType"
NOTE_MARKS = [f"{W}{kind}Reference" for kind in ("footnote", "endnote", "comment")]
REVISIONS = [f"{W}{tag}" for tag in ("ins", "del", "moveFrom", "moveTo", "rPrChange")]
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

_CHARACTERS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_SYMBOL = f"{W}sym"
_SYMBOL_FONT = {"6D": "µ", "A3": "≤", "B0": "°", "B1": "±", "B3": "≥", "B4": "×", "B7": "•"}
_UNKNOWN_SYMBOL = "□"
_NOT_SHOWN = {
    f"{W}del",
    f"{W}moveFrom",
    f"{W}rt",  # The reading printed above a word.
    f"{COMPATIBILITY}Fallback",
    "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath",
    PARAGRAPH_STYLE,
    RUN_STYLE,
}


class Piece(NamedTuple):
    element: Element
    """Text, a tab, a break or a symbol; or a paragraph, for the mark that ends it."""
    text: str
    in_field: bool = False


def pieces_of(blocks: Iterable[Element]) -> list[Piece]:
    """Return the pieces of a body, a row or some paragraphs. The last is a paragraph's mark."""
    return list(_Reader().blocks(blocks))


class _Reader:
    def __init__(self) -> None:
        self._fields: list[bool] = []
        """For each field that is open, whether its code has ended and its result begun."""

    def blocks(self, children: Iterable[Element]) -> Iterator[Piece]:
        for child in children:
            if child.tag == PARAGRAPH:
                yield from self._paragraph(child)
            elif child.tag == ROW:
                yield from self._row(child)
            elif child.tag not in _NOT_SHOWN:
                yield from self.blocks(child)

    def _row(self, row: Element) -> Iterator[Piece]:
        if row.find(f"{W}trPr/{W}del") is None:
            cells = [cell for child in row if (cell := list(self.blocks(child)))]
            for cell in cells[:-1]:
                cell[-1] = cell[-1]._replace(text="\t")
            for cell in cells:
                yield from cell

    def _paragraph(self, paragraph: Element) -> Iterator[Piece]:
        boxes: list[Element] = []
        pieces = list(self._inline(paragraph, boxes))
        for box in boxes:
            yield from _Reader().blocks(box)
        yield from pieces
        mark = paragraph.find(f"{PARAGRAPH_STYLE}/{RUN_STYLE}")
        if pieces or mark is None or not any(change.tag in _NOT_SHOWN for change in mark):
            yield Piece(paragraph, "\n")

    def _inline(
        self, parent: Element, boxes: list[Element], hidden: bool = False
    ) -> Iterator[Piece]:
        for child in parent:
            tag = child.tag
            if tag == RUN_STYLE:
                hidden = is_on(child.find(f"{W}vanish"))
            elif tag == FIELD_MARK:
                self._follow_field(child.get(FIELD_MARK_KIND))
            elif tag == TEXT_BOX:
                boxes.append(child)
            elif text := _text_of(child):
                if not hidden and all(self._fields):
                    yield Piece(child, text, bool(self._fields))
            elif tag not in _NOT_SHOWN:
                yield from self._inline(child, boxes)

    def _follow_field(self, kind: str | None) -> None:
        if kind == "begin":
            self._fields.append(False)
        elif self._fields and kind == "separate":
            self._fields[-1] = True
        elif self._fields:
            self._fields.pop()


def _text_of(element: Element) -> str:
    if element.tag == TEXT:  # Word shows a line end in the XML as a space.
        return (element.text or "").replace("\n", " ").replace("\r", " ")
    if element.tag == _SYMBOL:
        in_font = element.get(f"{W}font") == "Symbol"
        return _SYMBOL_FONT.get(element.get(f"{W}char", "")[-2:].upper() * in_font, _UNKNOWN_SYMBOL)
    return _CHARACTERS.get(str(element.tag), "")
