"""Prints a text, or makes a PDF of it, off the GUI thread."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPdfWriter,
    QTextLayout,
    QTextOption,
)

from oracle_desktop.errors import OracleError, Progress
from oracle_desktop.storage.saving import save
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.files.saving import ask_for_path
from oracle_desktop.ui.workers.jobs import Jobs, Lane
from oracle_desktop.ui.workers.notices import Notices

_POINTS = 11
_MARGINS = QMarginsF(22, 22, 22, 22), QPageLayout.Unit.Millimeter


def paint_pages(device: QPagedPaintDevice, text: str, family: str, progress: Progress) -> None:
    """Lay out and paint a paragraph at a time, so that memory stays flat and a cancel is quick."""
    font, option, painter = QFont(family, _POINTS), QTextOption(), QPainter()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(device.logicalDpiX() / 2)
    if not painter.begin(device):
        raise OracleError("The printer could not be started.")
    with painter:
        top, done = 0.0, 0
        for paragraph in text.splitlines():
            progress(done := done + len(paragraph), len(text))
            layout = QTextLayout(paragraph, font, device)
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(device.width())
            layout.endLayout()
            for line in map(layout.lineAt, range(layout.lineCount())):
                if top + line.height() > device.height():
                    device.newPage()
                    top = 0
                line.draw(painter, QPointF(0, top))
                top += 1.15 * line.height()


def write_pdf(path: Path, text: str, family: str, progress: Progress) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(path.stem)
    writer.setPageMargins(*_MARGINS)
    paint_pages(writer, text, family, progress)
    save(path, bytes(buffer.data().data()))


def export_pdf(document: Document, jobs: Jobs, notices: Notices) -> None:
    start = (document.origin.path or Path.home() / document.name).with_suffix(".pdf")
    if path := ask_for_path(document, "Export as PDF", start, {".pdf": "PDF"}):
        work = partial(write_pdf, path, document.text(), document.font().family())
        notices.track(
            "Making the PDF…",
            partial(jobs.start, Lane.LONG, work, lambda _: notices.tell(f"Saved {path}")),
        )


def print_document(document: Document, jobs: Jobs, notices: Notices) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.name)
    printer.setPageMargins(*_MARGINS)
    dialog = QPrintDialog(printer, document)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    if dialog.exec():
        work = partial(paint_pages, printer, document.text(), document.font().family())
        notices.track("Printing…", partial(jobs.start, Lane.LONG, work))
    dialog.deleteLater()
