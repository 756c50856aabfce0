"""Reads a file into what a tab shows."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.reading import LARGEST_INPUT, format_of, read_content
from oracle_desktop.storage import documents
from oracle_desktop.storage.documents import DoubtfulEncoding, Stamp
from oracle_desktop.storage.drafts import Origin
from oracle_desktop.text.corrections import Cleanup


@dataclass
class Opened:
    text: str
    origin: Origin = field(default_factory=lambda: Origin(newline=os.linesep))
    """With no path, the text is a new document, and the file stays as it is."""
    confidences: list[tuple[int, float]] = field(default_factory=list)
    remark: str = ""
    """Something to tell the user."""


def open_file(path: Path, codec: str | None = None) -> Opened:
    if path.exists() and not path.is_file():
        raise OracleError(f"Could not open {path}: it is not a file.")
    stamp = documents.stamp(path)
    # The limit counts characters, so that what the window saved in any encoding opens again.
    data = documents.read_bytes(path, LARGEST_INPUT)
    kind = format_of(data, path.name)
    if kind == "docx" or (kind in ("json", "eml") and path.suffix.lower() == f".{kind}"):
        try:
            opened = _words_of(data, path, stamp, kind, codec)
        except OracleError as error:
            if b"\0" in data and kind == "docx":
                raise
            opened = _as_text(data, path, stamp, codec)
            opened.remark = f"{error} It is open as plain text."
    else:
        opened = _as_text(data, path, stamp, codec)
    documents.check_size(len(opened.text), path.name)
    return opened


def _words_of(data: bytes, path: Path, stamp: Stamp, kind: str, codec: str | None) -> Opened:
    content = read_content(data, path.name, kind, codec)
    if kind == "docx":
        return Opened(content.text, Origin(path, newline=os.linesep, stamp=stamp, word=data))
    text = content.plain(Cleanup(content.text, []))
    return Opened(text, confidences=content.confidences if text == content.text else [])


def _as_text(data: bytes, path: Path, stamp: Stamp, codec: str | None) -> Opened:
    try:
        text, encoding = documents.decode(data, path.name, codec)
    except DoubtfulEncoding as error:
        if codec is None:
            raise
        text, _ = documents.decode(data, path.name, codec, "replace")
        remark = f"{error} A copy is open, with \ufffd for what could not be read."
        return Opened(documents.unify_newlines(text)[0], remark=remark)
    text, newline = documents.unify_newlines(text)
    return Opened(text, Origin(path, encoding, newline, stamp))
