"""A Word file: its text, and the same file with another text."""

import re
from collections.abc import Iterator, Sequence

from oracle_desktop.formats.changes import Edit, applied_edits, differences
from oracle_desktop.formats.text import Content, Saved
from oracle_desktop.formats.word.editing import edit_body
from oracle_desktop.formats.word.package import Package, blank_file
from oracle_desktop.formats.word.pieces import PARAGRAPH, Element, pieces_of
from oracle_desktop.text.corrections import Cleanup

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x1e]")


class WordFile(Content):
    def __init__(self, data: bytes, name: str) -> None:
        self._package = Package(data, name)
        super().__init__(_text_of(self._body()))

    @classmethod
    def blank(cls) -> "WordFile":
        return cls(blank_file(), "A new Word file")

    @property
    def data(self) -> bytes:
        return self._package.data

    def _body(self) -> Element:
        body = self._package.body()
        if body.find(PARAGRAPH) is None and not pieces_of(body):
            body.insert(0, body.makeelement(PARAGRAPH))  # New text needs a place.
        return body

    def corrected(self, cleanup: Cleanup) -> Saved:
        return self._edited(applied_edits(cleanup), cleanup.text)

    def with_text(self, text: str) -> Saved:
        text = _LINE_END.sub("\n", text)
        return self._edited(differences(self.text, text), text)

    def _edited(self, edits: Sequence[Edit], wanted: str) -> Saved:
        if not edits:
            return Saved(self.data, [])
        body = self._body()
        storable = [edit._replace(text=_NOT_XML.sub("", edit.text)) for edit in edits]
        edit_body(body, storable, self._package.next_styles)
        return Saved(self._package.with_body(body), list(self._losses(body, wanted)))

    def _losses(self, body: Element, wanted: str) -> Iterator[str]:
        if _NOT_XML.search(wanted):
            yield "A Word file cannot hold control characters, so they are left out."
        # Lengths are compared, because a text box moves with the words that it is anchored to.
        if len(_text_of(body)) != len(_NOT_XML.sub("", wanted)):
            yield (
                "The borders of table cells, text boxes and sections cannot be removed here, "
                "so some tabs or line ends that were removed stay in the file."
            )
        if self._package.is_signed:
            yield "The file's digital signature no longer holds once it is changed."
        if self._package.tracks_changes:
            yield "Track Changes is on in this file, but these changes are not marked as tracked."


def _text_of(body: Element) -> str:
    return "".join(piece.text for piece in pieces_of(body)[:-1])
