"""Paints over an editor what is not part of its text.

Qt's own extra selections draw a paragraph's glyphs again for each one, which keys would wait for.
"""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from oracle_desktop.ui.common import theme


def draw_ghost(painter: QPainter, editor: QPlainTextEdit, text: str) -> None:
    caret = editor.cursorRect()
    painter.setFont(editor.font())
    painter.setPen(editor.palette().placeholderText().color())
    painter.drawText(caret.left() + 1, caret.top() + editor.fontMetrics().ascent(), text)


@lru_cache(maxsize=256)
def _wave(width: int) -> QPolygonF:
    return QPolygonF([QPointF(x, 0.5 + 2 * (x // 3 % 2)) for x in range(0, width + 2, 3)])


def draw_waves(painter: QPainter, editor: QPlainTextEdit, words: list[QTextCursor]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.current().error))
    below = editor.fontMetrics().ascent() + 2
    for word in words:
        start = QTextCursor(word)
        start.setPosition(word.selectionStart())
        left, right = editor.cursorRect(start), editor.cursorRect(word)
        if left.top() == right.top() and left.left() < right.left():
            painter.drawPolyline(
                _wave(right.left() - left.left()).translated(left.left(), left.top() + below)
            )
