"""Lets the user choose a file's encoding by how its words then read."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from oracle_desktop.formats.reading import LARGEST_INPUT
from oracle_desktop.storage.documents import ENCODINGS, read_bytes
from oracle_desktop.ui.common.widgets import Dialog, button, column, configured, holding, label, row

_PREVIEW_BYTES, _LEAD_IN = 4000, 200
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class EncodingDialog(Dialog):
    def __init__(
        self, path: Path, likely: Sequence[str], chosen: Callable[[str], object], parent: QWidget
    ) -> None:
        self._sample = _telling_part(read_bytes(path, LARGEST_INPUT))
        self._codecs = [
            codec for codec in dict.fromkeys([*likely, *ENCODINGS]) if codec in ENCODINGS
        ]
        self.encodings = configured(QListWidget(), accessibleName="Encoding", fixedWidth=190)
        self.preview = configured(
            QPlainTextEdit(), readOnly=True, tabChangesFocus=True, accessibleName="Preview"
        )
        hint = label(f"Choose the encoding in which {path.name} reads right.", wrap=True)
        body = holding(column(hint, row(self.encodings, self.preview)))
        self.open_button = button("&Open", self.accept, kind="primary")
        super().__init__("Choose an Encoding", body, parent, self.open_button)
        self.open_button.setDefault(True)
        self.accepted.connect(lambda: chosen(self._codecs[self.encodings.currentRow()]))
        self.encodings.itemDoubleClicked.connect(self.accept)
        self.encodings.currentRowChanged.connect(self._show_preview)
        self.ensurePolished()  # The rows take their height from the theme.
        self.encodings.addItems([ENCODINGS[codec] for codec in self._codecs])
        self.encodings.setCurrentRow(0)
        self.encodings.setFocus()
        self.resize(680, 420)

    @Slot(int)
    def _show_preview(self, place: int) -> None:
        text = self._sample.decode(self._codecs[place], "replace")
        self.preview.setPlainText(_CONTROLS.sub("\ufffd", text))


def _telling_part(data: bytes) -> bytes:
    """Encodings agree on ASCII, so begin shortly before the first byte that is not."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - _LEAD_IN) // 2 * 2 if first else 0
    return data[start : start + _PREVIEW_BYTES]
