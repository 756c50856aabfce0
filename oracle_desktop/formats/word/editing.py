"""Makes edits of a Word body's text in its XML.

New text joins the run of the text that it replaces, or else of the text beside it, and so takes
that formatting. Then its tabs become elements, its line ends split paragraphs, and paragraphs whose
mark was removed are joined. What has no text, such as a picture or a footnote, is never removed.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import accumulate, takewhile

from oracle_desktop.formats.changes import Edit
from oracle_desktop.formats.word import paragraphs, tables
from oracle_desktop.formats.word.package import W
from oracle_desktop.formats.word.paragraphs import paragraph_of, parent_of
from oracle_desktop.formats.word.pieces import (
    CELL,
    COMPATIBILITY,
    FIELD_MARK,
    FIELD_MARK_KIND,
    NOTE_MARKS,
    PARAGRAPH,
    PARAGRAPH_STYLE,
    REVISIONS,
    ROW,
    RUN,
    RUN_STYLE,
    TEXT,
    TEXT_BOX,
    Element,
    Piece,
    pieces_of,
)

_CLOSERS = {*NOTE_MARKS, f"{W}commentRangeEnd", f"{W}bookmarkEnd", f"{W}proofErr"}
_ENCLOSURES = {f"{W}{tag}" for tag in ("hyperlink", "ins", "moveTo", "fldSimple", "sdt")}
_LOOK_OF_ENCLOSED = [f"{W}{tag}" for tag in ("rStyle", "u", "color", "rPrChange")]


def edit_body(body: Element, edits: Sequence[Edit], next_styles: Mapping[str, str]) -> None:
    """Make `edits`, which are in order."""
    editor = _BodyEditor(body, next_styles)
    for edit in edits:
        editor.plan(edit)
    editor.finish()


class _BodyEditor:
    def __init__(self, body: Element, next_styles: Mapping[str, str]) -> None:
        self._next_styles = next_styles
        self._pieces = pieces_of(body)
        self._starts = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        elements = (piece.element for piece in self._pieces)
        self._start_of = dict(zip(elements, self._starts, strict=False))
        self._changes: defaultdict[Element, list[Edit]] = defaultdict(list)
        """For each text element, edits whose places count from its own start."""
        self._removed: dict[Element, None] = {}
        """The elements of the pieces that go whole, in order."""
        self._hosts: dict[Element, None] = {}
        """The text elements that get new text."""

    def plan(self, edit: Edit) -> None:
        start, end, text = edit
        first = bisect_right(self._starts, start) - 1
        if start == end == self._starts[first] and self._plan_new_lines(first, text):
            return
        covered = range(first, bisect_right(self._starts, end - 1) if start < end else first)
        host = self._host(edit, first, covered) if text else None
        for index in covered:
            element, old, _ = self._pieces[index]
            left, right = (place - self._starts[index] for place in (start, end))
            if element.tag == TEXT:
                self._changes[element].append(
                    Edit(max(left, 0), right, text if element is host else "")
                )
            if left <= 0 and right >= len(old):
                self._removed[element] = None
        if host is not None:
            self._hosts[host] = None
            if all(self._pieces[index].element is not host for index in covered):
                self._insert(host, start, text)

    def _insert(self, host: Element, start: int, text: str) -> None:
        place = min(max(start - self._start_of.get(host, 0), 0), len(host.text or ""))
        self._changes[host].append(Edit(place, place, text))
        self._hosts[host] = None

    def _plan_new_lines(self, index: int, text: str) -> bool:
        """Whole new lines follow on from the paragraph or row before, as if Enter had ended it."""
        if text.startswith("\n") and self._pieces[index].element.tag == PARAGRAPH:
            lines = text[1:]
        elif text.endswith("\n") and index and self._begins_paragraph(index):
            lines, index = text[:-1], index - 1
        else:
            return False
        mark, ending, _ = self._pieces[index]
        if ending != "\n" or mark in self._removed:
            return False
        if (holder := parent_of(mark)).tag == CELL and mark.getnext() is None:
            if tables.add_rows_after(parent_of(holder), lines.split("\n")):
                return True
            if parent_of(holder).getnext() is None and not text.startswith("\n"):
                return False  # They come after the table, and not in its last cell.
        if (host := paragraphs.add_in_next_style(mark, self._next_styles)) is None:
            host, lines = self._host_before(index, "\n"), f"\n{lines}"
        self._insert(host, self._starts[index], lines)
        return True

    def _host(self, edit: Edit, first: int, covered: range) -> Element:
        """Return the text element that takes the new text of `edit`, making one if need be."""
        if not covered:
            inside = edit.start > self._starts[first]
            return self._pieces[first].element if inside else self._host_before(first, edit.text)
        if edit.start == self._starts[first] and self._begins_paragraph(first):
            # Whole paragraphs went, so the text belongs to what is left of the next one.
            marks = [index for index in covered if self._pieces[index].element.tag == PARAGRAPH]
            if marks and not edit.text.endswith("\n"):
                first = marks[-1] + 1
        if first in covered and self._pieces[first].element.tag == TEXT:
            return self._pieces[first].element
        return self._host_before(first, edit.text)

    def _begins_paragraph(self, index: int) -> bool:
        return index == 0 or self._pieces[index - 1].element.tag == PARAGRAPH

    def _host_before(self, index: int, text: str) -> Element:
        """Find a home for text that comes between two pieces. It extends no link or field."""
        right = self._pieces[index]
        left = None if self._begins_paragraph(index) else self._pieces[index - 1]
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

    def finish(self) -> None:
        emptied_rows = self._emptied_rows()
        boxes = {
            box
            for element in (*self._changes, *self._removed)
            for box in element.iterancestors(TEXT_BOX)
        }
        for element, edits in self._changes.items():
            _change_text(element, edits)
        marks = [element for element in self._removed if element.tag == PARAGRAPH]
        for element in (*self._changes, *self._removed):
            if element.tag != PARAGRAPH and not element.text:
                _remove(element)
        for host in self._hosts:
            paragraphs.expand(host)
        for row in emptied_rows:
            tables.remove_row(row)
        for mark in marks:
            paragraphs.join_to_next(mark)
        for box in boxes:
            _copy_to_fallback(box)

    def _emptied_rows(self) -> list[Element]:
        """Return the rows of which all the text goes, with the tabs and the line end."""
        rows = {row: None for element in self._removed for row in element.iterancestors(ROW)}
        for host in self._hosts:
            for row in host.iterancestors(ROW):
                rows.pop(row, None)
        return [row for row in rows if all(one.element in self._removed for one in pieces_of(row))]


def _enclosure(piece: Piece) -> list[object]:
    """Return the link, field, control or tracked insertion that `piece` is in, if there is one."""
    if piece.in_field or piece.element.tag == PARAGRAPH:
        return [FIELD_MARK] if piece.in_field else []
    top = _top(piece.element)
    return [top] if top.tag in _ENCLOSURES else []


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


def _change_text(element: Element, edits: list[Edit]) -> None:
    old, reached = re.sub("[\r\n]", " ", element.text or ""), 0
    parts: list[str] = []
    for start, end, text in edits:
        parts += old[reached:start], text
        reached = end
    paragraphs.set_text(element, "".join(parts) + old[reached:])
    # Word would put back a control's stored value, or take its new text for a prompt.
    for control in element.iterancestors(f"{W}sdt"):
        for tag in ("{*}dataBinding", f"{W}showingPlcHdr"):
            for stale in control.findall(f"{W}sdtPr/{tag}"):
                parent_of(stale).remove(stale)


def _remove(element: Element) -> None:
    """Remove `element`, and the run or link that it leaves empty."""
    while (parent := element.getparent()) is not None:
        parent.remove(element)
        spent = all(child.tag == RUN_STYLE for child in parent)
        if not spent or parent.tag not in {RUN, *_ENCLOSURES}:
            return
        element = parent


def _copy_to_fallback(box: Element) -> None:
    """Word stores a text box twice, the second time for older programs."""
    for choice in box.iterancestors(f"{COMPATIBILITY}Choice"):
        for fallback in choice.itersiblings(f"{COMPATIBILITY}Fallback"):
            twins = zip(list(choice.iter(TEXT_BOX)), list(fallback.iter(TEXT_BOX)), strict=False)
            for chosen, twin in twins:
                if chosen is box:
                    twin[:] = map(deepcopy, box)
