"""The zip archive of a Word file. Only its main part, the body's XML, is ever rewritten."""

import io
import shutil
import zipfile
import zlib
from copy import copy
from datetime import UTC, datetime

from lxml import etree

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import LARGEST_FILE, check_size

_LARGEST_UNPACKED = 8 * LARGEST_FILE
_MOST_TAGS = 3_000_000
_MOST_PARTS = 10_000
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    etree.LxmlError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,  # An encrypted part, or a feature of zip that Word does not use.
    ValueError,
)
_BODY_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{_BODY_NAMESPACE}}}"
"""Begins the name of every tag and attribute of the body."""


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        self.data, self._name = data, name
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._check()
            links = self._parse("_rels/.rels")
            [main] = [
                link.get("Target", "").lstrip("/")
                for link in links
                if link.get("Type", "").endswith("/officeDocument")
            ]
            self._main = self._archive.getinfo(main).filename
        except _DAMAGE as error:
            raise self._damaged() from error

    def _damaged(self) -> OracleError:
        return OracleError(f"{self._name} is damaged, locked with a password, or not a Word file.")

    def _check(self) -> None:
        parts = self._archive.infolist()
        if len(parts) > _MOST_PARTS:
            raise OracleError(f"{self._name} has too many parts: the limit is {_MOST_PARTS:,}.")
        unpacked = sum(part.file_size for part in parts)
        check_size(unpacked, f"Once unpacked, {self._name}", _LARGEST_UNPACKED)
        for part in parts:
            if part.filename.endswith((".xml", ".rels")):
                check_size(part.file_size, f"Once unpacked, the text of {self._name}")
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self._damaged()
        if self._archive.testzip():
            raise self._damaged()

    def _parse(self, part: str) -> etree._Element:
        with self._archive.open(part) as file:
            xml = file.read(LARGEST_FILE)
        if xml.count(b"<") > _MOST_TAGS:
            raise OracleError(f"{self._name} is too large: the limit is {_MOST_TAGS:,} XML tags.")
        return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))

    def body(self) -> etree._Element:
        """Return a fresh copy of the document's body."""
        try:
            root = self._parse(self._main)
        except _DAMAGE as error:
            raise self._damaged() from error
        if "purl.oclc.org/ooxml/wordprocessingml" in str(root.tag):
            raise OracleError(
                f"{self._name} is in Strict Open XML. In Word, save it as a Word Document."
            )
        if (body := root.find(f"{W}body")) is None:
            raise self._damaged()
        return body

    @property
    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._archive.namelist())

    @property
    def tracks_changes(self) -> bool:
        try:
            return is_on(self._parse("word/settings.xml").find(f"{W}trackRevisions"))
        except _DAMAGE:
            return False

    @property
    def next_styles(self) -> dict[str, str]:
        """For each paragraph style that names one, such as a heading's, the style after Enter."""
        try:
            followers = self._parse("word/styles.xml").iterfind(f"{W}style/{W}next")
        except _DAMAGE:
            return {}
        return {one.getparent().get(f"{W}styleId"): one.get(f"{W}val") for one in followers}

    def with_body(self, body: etree._Element) -> bytes:
        """Return the file with `body`, and every other part as it was."""
        result = io.BytesIO()
        with zipfile.ZipFile(result, "w") as archive:
            for part in self._archive.infolist():
                with archive.open(copy(part), "w") as target, self._archive.open(part) as source:
                    if part.filename == self._main:
                        body.getroottree().write(target, encoding="UTF-8", standalone=True)
                    else:
                        shutil.copyfileobj(source, target)
        return result.getvalue()


def is_on(switch: etree._Element | None) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off")


def blank_file() -> bytes:
    """Return a Word file that holds one empty paragraph."""
    import docx

    document, result = docx.Document(), io.BytesIO()
    document.add_paragraph()
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    document.save(result)
    return result.getvalue()
