"""Splits and joins the paragraphs of a Word body, as Enter and Backspace do in Word."""

import re
from collections.abc import Mapping
from copy import deepcopy

from lxml.etree import SubElement

from oracle_desktop.formats.word.package import W
from oracle_desktop.formats.word.pieces import (
    PARAGRAPH,
    PARAGRAPH_STYLE,
    RUN,
    RUN_STYLE,
    TABLE,
    TEXT,
    TEXT_BOX,
    Element,
    pieces_of,
)

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SECTION_BREAK = f"{PARAGRAPH_STYLE}/{W}sectPr"
_SPLITTABLE = {RUN, f"{W}hyperlink", f"{W}smartTag"}
_BLOCKS = {PARAGRAPH, TABLE, f"{W}sdt", f"{W}customXml", f"{W}altChunk"}


def parent_of(element: Element) -> Element:
    return next(element.iterancestors())


def paragraph_of(element: Element) -> Element:
    return element if element.tag == PARAGRAPH else next(element.iterancestors(PARAGRAPH))


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")


def add_in_next_style(paragraph: Element, next_styles: Mapping[str, str]) -> Element | None:
    """If `paragraph` is a heading or the like, add one after it, and return its text element."""
    named = paragraph.find(f"{PARAGRAPH_STYLE}/{W}pStyle")
    name = "" if named is None else named.get(f"{W}val")
    if next_styles.get(name, name) == name or _ends_section(paragraph):
        return None
    paragraph.addnext(new := paragraph.makeelement(PARAGRAPH))
    SubElement(SubElement(new, PARAGRAPH_STYLE), f"{W}pStyle", {f"{W}val": next_styles[name]})
    return SubElement(SubElement(new, RUN), TEXT)


def _ends_section(paragraph: Element) -> bool:
    return paragraph.find(_SECTION_BREAK) is not None


def expand(element: Element) -> None:
    """Turn the tabs and line ends in a text element into tabs and paragraphs."""
    *parts, last = re.split("([\t\n])", element.text or "")
    for part in filter(None, parts):
        if part == "\n" and _may_split(element):
            _split_before(element)
        elif part in "\t\n":
            element.addprevious(element.makeelement(f"{W}tab" if part == "\t" else f"{W}br"))
        else:
            element.addprevious(text := element.makeelement(TEXT))
            set_text(text, part)
    element.text = last
    if parts and parts[-1] == "\n" and not last:
        parent_of(element).remove(element)


def _may_split(element: Element) -> bool:
    """A control, a simple field or a tracked insertion must stay in one paragraph."""
    while (element := parent_of(element)).tag in _SPLITTABLE:
        pass
    return bool(element.tag == PARAGRAPH)


def _split_before(element: Element) -> None:
    """Move all that comes before `element` to a new paragraph. The old one keeps its mark."""
    while element.tag != PARAGRAPH:
        parent = parent_of(element)
        before = list(element.itersiblings(preceding=True))[::-1]
        styles = [part for part in before if part.tag in (RUN_STYLE, PARAGRAPH_STYLE)]
        content = [part for part in before if part not in styles]
        if content or parent.tag == PARAGRAPH:
            # A paragraph's attributes are identifiers, which no two may share.
            head = parent.makeelement(parent.tag, {} if parent.tag == PARAGRAPH else parent.attrib)
            head.extend([*map(deepcopy, styles), *content])
            for section_break in head.findall(_SECTION_BREAK):
                parent_of(section_break).remove(section_break)
            parent.addprevious(head)
        element = parent


def join_to_next(paragraph: Element) -> None:
    """Remove a paragraph's mark, unless a section, cell or text box ends or a table begins there.

    What is joined has the style of the first paragraph, or of the second if the first is empty.
    """
    blocks = (block for block in paragraph.itersiblings() if block.tag in _BLOCKS)
    following = next(blocks, None)
    style = paragraph.find(PARAGRAPH_STYLE)
    content = [child for child in paragraph if child is not style]
    if following is None or _ends_section(paragraph):
        return
    has_text = any(piece.element.tag != PARAGRAPH for piece in pieces_of([paragraph]))
    if following.tag == PARAGRAPH:
        if has_text and next(following.iter(TEXT_BOX), None) is not None:
            return  # In the text, the box lies between the two.
        first = int(following.find(PARAGRAPH_STYLE) is not None)
        following[first:first] = content
        if has_text and not _ends_section(following):
            following[:first] = [] if style is None else [style]
    elif content or _tag_before(paragraph) == following.tag == TABLE:
        return  # Word would make two tables one.
    parent_of(paragraph).remove(paragraph)


def _tag_before(block: Element) -> object:
    before = block.getprevious()
    return None if before is None else before.tag
