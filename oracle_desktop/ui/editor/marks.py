"""Spans of an editor's text that are marked, by kind, and how each kind is painted.

Marks are not part of the text, and move with it as it is edited. Only those on screen cost
anything to paint. Qt's own extra selections would draw a paragraph's glyphs again for each one.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from oracle_desktop.ui.common import theme

Span = tuple[int, int]
"""A start and an end in the document."""
Blocks = list[tuple[QTextBlock, QPointF]]
"""Paragraphs, each with its top left corner in the viewport."""

_CORNER = 3


class Kind(Enum):
    """What a mark means. Later kinds are painted over earlier ones."""

    FIELD = auto()
    """A snippet's field: a box, which grows with what is typed in it."""
    MATCH = auto()
    """What Find found: a tint."""
    CURRENT = auto()
    """The words under review, or being replayed: a tint."""
    SPOKEN = auto()
    """What is being read aloud: a tint."""
    DOUBTFUL = auto()
    """A dictated word that may have been misheard: a dotted line."""
    GARBLED = auto()
    """A wavy line."""


class Mark:
    """A span that follows the text. Text typed at its edges joins it only if it `grows`."""

    def __init__(self, document: QTextDocument, span: Span, *, grows: bool = False) -> None:
        self._grows = grows
        self._cursor = QTextCursor(document)
        self._cursor.setKeepPositionOnInsert(True)
        self.move(*span)

    def move(self, start: int, end: int) -> None:
        # Text inserted at a cursor's anchor moves the anchor, but its position is told to stay.
        self._cursor.setPosition(end if self._grows else start)
        self._cursor.setPosition(start if self._grows else end, QTextCursor.MoveMode.KeepAnchor)
        self._original = None if self._grows else self.text

    @property
    def start(self) -> int:
        return self._cursor.selectionStart()

    @property
    def end(self) -> int:
        return self._cursor.selectionEnd()

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def text(self) -> str:
        return self._cursor.selectedText()

    @property
    def holds(self) -> bool:
        """Whether it is still over the text that was marked. If not, it does not show."""
        return self._original is None or self._original == self.text


_START, _END = attrgetter("start"), attrgetter("end")


class Marks:
    """An editor's marks. Those of one kind are kept in order, and must not overlap."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self._marks: dict[Kind, list[Mark]] = {kind: [] for kind in Kind}

    def __getitem__(self, kind: Kind) -> list[Mark]:
        return [mark for mark in self._marks[kind] if mark.holds]

    def set(self, kind: Kind, spans: Iterable[Span] = ()) -> list[Mark]:
        """Make `spans` the only marks of their kind, and return a mark for each."""
        if self._marks[kind]:
            self._marks[kind] = []
            self._editor.viewport().update()
        return self.add(kind, spans)

    def add(self, kind: Kind, spans: Iterable[Span]) -> list[Mark]:
        """Mark `spans` too, and return a mark for each. A mark can be a dictionary's key."""
        document = self._editor.document()
        added = [Mark(document, span, grows=kind is Kind.FIELD) for span in spans]
        if added:
            self._marks[kind] = sorted(self._marks[kind] + added, key=_START)
            self._editor.viewport().update()
        return added

    def remove(self, kind: Kind, mark: Mark) -> None:
        self._marks[kind] = [other for other in self._marks[kind] if other is not mark]
        self._editor.viewport().update()

    def within(self, kind: Kind, start: int, end: int) -> list[Mark]:
        """Return the marks that overlap or touch a span."""
        marks = self._marks[kind]
        near = marks[bisect_left(marks, start, key=_END) : bisect_right(marks, end, key=_START)]
        return [mark for mark in near if mark.holds]

    def at(self, kind: Kind, position: int) -> Mark | None:
        return next(iter(self.within(kind, position, position)), None)

    def _places(self, kind: Kind, blocks: Blocks) -> Iterator[tuple[QRectF, float]]:
        for mark in self.within(kind, *_extent(blocks)):
            yield from line_boxes(mark.span, blocks)

    def paint(self, painter: QPainter, blocks: Blocks) -> None:
        """Paint the marks in `blocks`. The text goes over them afterwards."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for kind in filter(self._marks.get, Kind):
            colours = theme.current()
            for box, ascent in self._places(kind, blocks):
                _draw(painter, kind, colours, box, box.top() + ascent)

    def paint_over_selection(self, painter: QPainter, blocks: Blocks) -> None:
        """Outline what is being read aloud, since a selection hides its tint."""
        painter.setPen(QColor(theme.current().on_accent))
        for box, _ in self._places(Kind.SPOKEN, blocks):
            painter.drawRoundedRect(box.adjusted(-1, 1, 1, -2), _CORNER, _CORNER)


def _extent(blocks: Blocks) -> Span:
    first, last = blocks[0][0], blocks[-1][0]
    return first.position(), last.position() + last.length() - 1


def line_boxes(span: Span, blocks: Blocks) -> Iterator[tuple[QRectF, float]]:
    """Yield the rectangle of `span` on each of its lines in `blocks`, and that line's ascent."""
    first_block = bisect_right(blocks, span[0], key=lambda entry: entry[0].position()) - 1
    for block, corner in blocks[max(first_block, 0) :]:
        layout, offset = block.layout(), block.position()
        start, end = max(span[0] - offset, 0), min(span[1] - offset, block.length() - 1)
        if end < start:
            return
        first = layout.lineForTextPosition(start).lineNumber()
        last = layout.lineForTextPosition(max(start, end - 1)).lineNumber()
        for line in map(layout.lineAt, range(first, last + 1)):
            # A position outside the line is taken as its nearest end.
            left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index]
            box = QRectF(left, line.y(), right - left, line.height())
            yield box.translated(corner), line.ascent()


@lru_cache(maxsize=256)
def _wave(width: int) -> QPolygonF:
    return QPolygonF([QPointF(x, 0.5 + 2 * (x // 3 % 2)) for x in range(0, width + 2, 3)])


def _draw(
    painter: QPainter, kind: Kind, colours: theme.Theme, box: QRectF, baseline: float
) -> None:
    accent, below = QColor(colours.accent), round(baseline) + 2
    if kind is Kind.GARBLED:
        painter.setPen(QColor(colours.error))
        painter.drawPolyline(_wave(round(box.width())).translated(box.left(), below))
    elif kind is Kind.DOUBTFUL:
        painter.setPen(QPen(accent, 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(box.left(), below + 1), QPointF(box.right(), below + 1))
    elif kind is Kind.FIELD:
        painter.setPen(accent)
        painter.setBrush(QColor(colours.tint))
        painter.drawRoundedRect(box.adjusted(-0.5, 0.5, 0.5, -0.5), _CORNER, _CORNER)
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.highlight))
        painter.drawRoundedRect(box, _CORNER, _CORNER)
