"""Chooses the reader for a file, by what its content and its name say."""

import json
import re
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.text import Content
from oracle_desktop.storage.documents import LARGEST_FILE, Encoding, check_size, decode

if TYPE_CHECKING:
    from oracle_desktop.formats.subtitles import Subtitles

FORMATS = ("text", "json", "srt", "vtt", "docx", "eml")
LARGEST_INPUT = 4 * LARGEST_FILE
"""Bytes. Only a Word file, with its pictures, may be so large."""

_OPENINGS = {
    "docx": re.compile("PK\x03\x04"),
    "json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    "srt": re.compile(r"\s*\d+\s+\d+:\d+:\d+[,.]\d+\s*-->"),
    "vtt": re.compile(r"\s*WEBVTT"),
}


def is_word_name(path: PurePath) -> bool:
    return path.suffix.lower() in (".docx", ".docm", ".dotx")


def format_of(data: bytes, name: str) -> str:
    opening = data[:1000].decode(json.detect_encoding(data), "ignore")
    suffix = PurePath(name).suffix.lower()[1:]
    by_name = suffix if suffix in FORMATS else "text"
    return next((kind for kind, start in _OPENINGS.items() if start.match(opening)), by_name)


def subtitles_in(text: str) -> "Subtitles | None":
    """Return the subtitles that an editor's `text` is, if it is sound SRT or WebVTT."""
    for kind in ("srt", "vtt"):
        if _OPENINGS[kind].match(text):
            from oracle_desktop.formats.subtitles import Subtitles

            with suppress(OracleError):
                return Subtitles(text, Encoding(), "The text", kind)
    return None


def read_content(
    data: bytes, name: str, kind: str | None = None, codec: str | None = None
) -> Content:
    """Read `data` as the format `kind`, in the encoding `codec`. Each is found if not given."""
    # Each reader's libraries load only when it is needed, to keep the launch quick.
    kind = kind or format_of(data, name)
    if kind == "docx":
        from oracle_desktop.formats.word.file import WordFile

        return WordFile(data, name)
    if kind == "eml":
        from oracle_desktop.formats.mail import Mail

        return Mail(data, name, codec)
    check_size(len(data), name)
    if kind == "json":
        from oracle_desktop.formats.recognisers import Recognised

        # JSON is Unicode by definition, but whisper.cpp parts characters between its tokens.
        source = decode(data, name, codec or json.detect_encoding(data), "surrogateescape")
        return Recognised(*source, name)
    if kind == "text":
        return Content(*decode(data, name, codec))
    from oracle_desktop.formats.subtitles import Subtitles

    return Subtitles(*decode(data, name, codec), name, kind)
