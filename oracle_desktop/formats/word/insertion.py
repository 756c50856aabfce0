"""Chooses the run, and so the formatting, of text that is inserted between two pieces.

It goes on from the text before it. But it extends no link, field or tracked insertion, and new
words come after the mark of a note on the word before.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile

from oracle_desktop.formats.word.package import W
from oracle_desktop.formats.word.paragraphs import paragraph_of, parent_of
from oracle_desktop.formats.word.pieces import (
    FIELD_MARK,
    FIELD_MARK_KIND,
    NOTE_MARKS,
    PARAGRAPH,
    PARAGRAPH_STYLE,
    REVISIONS,
    RUN,
    RUN_STYLE,
    TEXT,
    Element,
    Piece,
)

_CLOSERS = {*NOTE_MARKS, f"{W}commentRangeEnd", f"{W}bookmarkEnd", f"{W}proofErr"}
ENCLOSURES = {f"{W}{tag}" for tag in ("hyperlink", "ins", "moveTo", "fldSimple", "sdt")}
_LOOK_OF_ENCLOSED = [f"{W}{tag}" for tag in ("rStyle", "u", "color", "rPrChange")]


def host_between(left: Piece | None, right: Piece, text: str) -> Element:
    """Return a text element, made if need be. `left` is None at a paragraph's start."""
    if left and _enclosure(left) and _enclosure(left) == _enclosure(right):
        return _text_after(left.element)
    ends_word = not text[0].isalnum()
    if left and not _enclosure(left) and not (ends_word and _closers_after(left.element)):
        return _text_after(left.element)
    if right.element.tag == TEXT and not _enclosure(right) and not (left and ends_word):
        return right.element
    if left:
        return _new_run_after(left)
    return _new_first_run(right)


def _enclosure(piece: Piece) -> list[object]:
    """Return the link, field, control or tracked insertion that `piece` is in, if there is one."""
    if piece.in_field or piece.element.tag == PARAGRAPH:
        return [FIELD_MARK] if piece.in_field else []
    top = _top(piece.element)
    return [top] if top.tag in ENCLOSURES else []


def _top(element: Element) -> Element:
    """Return the child of a paragraph that holds `element`."""
    while (parent := parent_of(element)).tag != PARAGRAPH:
        element = parent
    return element


def _closers_after(element: Element) -> list[Element]:
    """Return the note marks and the like that follow, and belong to, a word."""
    if not all(map(_is_closer, element.itersiblings())):
        return []
    return list(takewhile(_is_closer, _top(element).itersiblings()))


def _is_closer(element: Element) -> bool:
    if element.tag == RUN:
        content = [child for child in element if child.tag != RUN_STYLE]
        return bool(content) and all(map(_is_closer, content))
    return element.tag in _CLOSERS or element.get(FIELD_MARK_KIND) == "end"


def _text_after(element: Element) -> Element:
    if element.tag == TEXT:
        return element
    element.addnext(text := element.makeelement(TEXT))
    return text


def _new_run(style: Element | None, without: Sequence[str], maker: Element) -> Element:
    run = maker.makeelement(RUN)
    if style is not None:
        run.append(style := deepcopy(style))
        for part in list(style.iterchildren(*without)):
            style.remove(part)
    run.append(maker.makeelement(TEXT))
    return run


def _run_like(piece: Piece) -> Element:
    without = _LOOK_OF_ENCLOSED if _enclosure(piece) else REVISIONS
    return _new_run(parent_of(piece.element).find(RUN_STYLE), without, piece.element)


def _new_run_after(left: Piece) -> Element:
    *_, last = _top(left.element), *_closers_after(left.element)
    last.addnext(run := _run_like(left))
    return run[-1]


def _new_first_run(right: Piece) -> Element:
    paragraph = paragraph_of(right.element)
    if right.element is paragraph:
        style = paragraph.find(f"{PARAGRAPH_STYLE}/{RUN_STYLE}")
        paragraph.append(run := _new_run(style, REVISIONS, paragraph))
    else:
        paragraph.insert(paragraph[0].tag == PARAGRAPH_STYLE, run := _run_like(right))
    return run[-1]
