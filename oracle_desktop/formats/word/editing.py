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
from itertools import accumulate

from rapidfuzz.distance import Postfix, Prefix

from oracle_desktop.formats.changes import Edit
from oracle_desktop.formats.word import paragraphs, tables
from oracle_desktop.formats.word.insertion import ENCLOSURES, host_between
from oracle_desktop.formats.word.package import W
from oracle_desktop.formats.word.paragraphs import parent_of
from oracle_desktop.formats.word.pieces import (
    CELL,
    COMPATIBILITY,
    PARAGRAPH,
    ROW,
    RUN,
    RUN_STYLE,
    TEXT,
    TEXT_BOX,
    Element,
    pieces_of,
)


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
        covered = self._covered(edit)
        between_pieces = start == end == self._starts[covered.start]
        if between_pieces and self._plan_new_lines(covered.start, text):
            return
        if text and self._replaces_first_rows(edit, covered):
            self.plan(Edit(start, start, f"{text}\n"))
            self.plan(Edit(start, end + 1, ""))
        elif len(covered) > 1 and all(self._pieces[one].element.tag == TEXT for one in covered):
            self._plan_replacement(self._trimmed(edit, covered))
        else:
            self._plan_replacement(edit)

    def _covered(self, edit: Edit) -> range:
        """Return the pieces that `edit` takes text from. The range starts where the edit does."""
        first = bisect_right(self._starts, edit.start) - 1
        stop = bisect_right(self._starts, edit.end - 1) if edit.start < edit.end else first
        return range(first, stop)

    def _replaces_first_rows(self, edit: Edit, covered: range) -> bool:
        """Whether text with no cells takes the place of whole rows at the top of a table."""
        first, last = covered.start, covered.stop
        if not covered or first == 0 or "\t" in edit.text or edit.end != self._starts[last]:
            return False
        return (
            edit.start == self._starts[first]
            and self._ends_line(first - 1)
            and self._ends_line(last)
            and parent_of(self._pieces[first - 1].element).tag != CELL
            and parent_of(self._pieces[last].element).tag == CELL
            and any(self._pieces[index].text == "\t" for index in covered)
        )

    def _trimmed(self, edit: Edit, covered: range) -> Edit:
        """In a word of several formats, such as H₂O, the letters that stay keep their own."""
        start, end, text = edit
        whole = "".join(self._pieces[index].text for index in covered)
        old = whole[start - self._starts[covered.start] : end - self._starts[covered.start]]
        head = Prefix.similarity(old, text)
        tail = Postfix.similarity(old[head:], text[head:])
        return Edit(start + head, end - tail, text[head : len(text) - tail])

    def _plan_replacement(self, edit: Edit) -> None:
        (start, end, text), covered = edit, self._covered(edit)
        first = covered.start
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
            marks = [index for index in covered if self._ends_line(index)]
            if marks and not edit.text.endswith("\n"):
                first = marks[-1] + 1
        if first in covered and self._pieces[first].element.tag == TEXT:
            return self._pieces[first].element
        return self._host_before(first, edit.text)

    def _ends_line(self, index: int) -> bool:
        return self._pieces[index].element.tag == PARAGRAPH and self._pieces[index].text == "\n"

    def _begins_paragraph(self, index: int) -> bool:
        return index == 0 or self._pieces[index - 1].element.tag == PARAGRAPH

    def _host_before(self, index: int, text: str) -> Element:
        left = None if self._begins_paragraph(index) else self._pieces[index - 1]
        return host_between(left, self._pieces[index], text)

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
        if not spent or parent.tag not in {RUN, *ENCLOSURES}:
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
