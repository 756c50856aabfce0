"""Quiet highlighting for Markdown: the marks fade, and headings, emphasis and code stand out.

QSyntaxHighlighter would read a whole file when it is opened. Here only the paragraphs on or near
the screen are styled, in their layouts, which are no part of the text or of its undo history.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtGui import QColor, QFont, QFontDatabase, QTextBlock, QTextCharFormat, QTextLayout

from oracle_desktop.text import prose
from oracle_desktop.text.editing import lists
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.editor.fences import Fences
from oracle_desktop.ui.editor.mirror import Positions
from oracle_desktop.ui.editor.page import Page

_AHEAD = 8
"""Paragraphs styled beyond each edge of the screen, so that they scroll in ready."""


class Style(Enum):
    MARK = auto()
    BULLET = auto()
    STRONG = auto()
    EMPHASIS = auto()
    STRUCK = auto()
    LINK = auto()
    CODE = auto()


Styled = tuple[int, int, Style]

_HEADING = re.compile(r" {0,3}#{1,6}(?:[ \t]|$)")
_QUOTE = re.compile(r"(?: {0,3}>)+")
_RULE = re.compile(r" {0,3}([-*_=])(?: *\1){2,} *")
_INLINE = {
    Style.STRONG: re.compile(
        r"(?:(?<!\\)(\*\*)|(?<![\w\\])(__))(?P<words>[^\s](?:.{0,500}?[^\s])??)(?(1)\*\*(?!\*)|__\b)"
    ),
    Style.EMPHASIS: re.compile(
        r"(?<![\w\\*])(?:\*\*)?([*_])(?P<words>[^\s*_](?:.{0,500}?[^\s*_])??)\1(?:\*\*)?(?![\w*])"
    ),
    Style.STRUCK: re.compile(r"~~(?P<words>[^\s~][^~]{0,500})~~"),
    Style.LINK: re.compile(r"!?\[(?P<words>[^\[\]]{1,500})\]\([^()]{0,2000}\)"),
}
"""In each, what stands around the words is a mark."""


def _styled(line: str) -> Iterator[Styled]:
    if _RULE.fullmatch(line):
        yield 0, len(line), Style.MARK
        return
    if heading := _HEADING.match(line):
        yield heading.end(), len(line), Style.STRONG
    if item := lists.item_at(line, 0):
        yield len(item.indent), item.body, Style.BULLET
    if opening := heading or _QUOTE.match(line):
        yield 0, opening.end(), Style.MARK
    for start, end in prose.inline_code(line):
        yield start, end, Style.CODE
        line = line[:start] + "x" * (end - start) + line[end:]
    for style, pattern in _INLINE.items():
        for match in pattern.finditer(line):
            start, end = match.span("words")
            yield match.start(), start, Style.MARK
            yield start, end, style
            yield end, match.end(), Style.MARK


@lru_cache(maxsize=512)
def styles(line: str) -> list[Styled]:
    """Return the styles of a line that is not fenced code, with positions as Qt counts them."""
    to_qt = Positions(line).to_qt
    return [(to_qt(start), to_qt(end), style) for start, end, style in _styled(line)]


def without_marks(text: str) -> str:
    """Return `text` with spaces for Markdown's marks and the addresses of its links."""
    for start, end, style in list(_styled(text)):
        if style is Style.MARK:
            text = text[:start] + " " * (end - start) + text[end:]
    return text


@lru_cache(maxsize=1)
def _formats(colours: theme.Theme) -> dict[Style, QTextCharFormat]:
    formats = {style: QTextCharFormat() for style in Style}
    formats[Style.MARK].setForeground(QColor(colours.quiet))
    formats[Style.BULLET].setForeground(QColor(colours.accent))
    formats[Style.STRONG].setFontWeight(QFont.Weight.Bold)
    formats[Style.EMPHASIS].setFontItalic(True)
    formats[Style.STRUCK].setFontStrikeOut(True)
    formats[Style.LINK].setForeground(QColor(colours.accent))
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    formats[Style.CODE].setFontFamilies([fixed.family()])
    formats[Style.CODE].setForeground(QColor(colours.quiet))
    return formats


def _range(start: int, length: int, form: QTextCharFormat) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, length, form
    return made


class Highlighter(QObject):
    def __init__(self, page: Page, fences: Fences) -> None:
        super().__init__(page)
        self._page = page
        self._fences = fences
        self._on = self._ever_on = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.refresh)
        page.view_changed.connect(self.refresh_soon)

    def switch(self, *, on: bool) -> None:
        """Once it is off, styles are taken away as their paragraphs come near the screen."""
        self._on, self._ever_on = on, on or self._ever_on
        self.refresh_soon()

    @Slot()
    def refresh_soon(self) -> None:
        if self._ever_on:
            self._timer.start()

    @Slot()
    def refresh(self) -> None:
        """Style what is near the screen, if that was asked for."""
        if not self._ever_on:
            return
        self._timer.stop()
        visible, document = self._page.visible_blocks(), self._page.document()
        first = max(visible[0][0].blockNumber() - _AHEAD, 0)
        last = min(visible[-1][0].blockNumber() + _AHEAD, document.blockCount() - 1)
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            self._style(block)

    def _wanted(self, block: QTextBlock) -> list[Styled]:
        if not self._on or block.length() == 1:
            return []
        if self._fences.is_code(block):
            return [(0, block.length() - 1, Style.CODE)]
        return styles(block.text())

    def _style(self, block: QTextBlock) -> None:
        layout, formats = block.layout(), _formats(theme.current())
        wanted = [
            _range(start, end - start, formats[style]) for start, end, style in self._wanted(block)
        ]
        # While an input method composes, the formats are its own.
        if wanted != layout.formats() and not layout.preeditAreaText():
            layout.setFormats(wanted)
            self._page.document().markContentsDirty(block.position(), block.length())
