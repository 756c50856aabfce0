"""Line spacing for a plain-text editor.

QPlainTextEdit is fast because it lays a paragraph out only when it is needed, and it ignores the
line height of a paragraph's format. So the lines are moved apart just after Qt has laid them out.
The document is not touched, and what is never on screen costs nothing.
"""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.gap = 0
        """Pixels between two lines. A paragraph's last line has them under it too."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        """Qt asks for this before it paints a paragraph, or looks for a place in one."""
        bounds = super().blockBoundingRect(block)
        if not bounds.isValid():
            return bounds
        layout = block.layout()
        if layout.lineCount() > 1:
            pitch = layout.lineAt(0).height() + self.gap
            if layout.lineAt(1).y() != pitch:
                top = 0.0
                for line in map(layout.lineAt, range(layout.lineCount())):
                    corner = line.position()
                    corner.setY(top)
                    line.setPosition(corner)
                    top += line.height() + self.gap
                bounds = super().blockBoundingRect(block)
        return bounds.adjusted(0, 0, 0, self.gap)
