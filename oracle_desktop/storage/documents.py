"""Reads and writes the user's text files without changing what they did not edit."""

import codecs
import os
import re
import shutil
import uuid
from dataclasses import dataclass
from pathlib import Path

from oracle_desktop.errors import OracleError

LARGEST_FILE = 32 * 1024 * 1024

_CODECS = ["utf_8", "utf_16", "cp1252"]  # In order of preference, where several fit.
NOT_TEXT = re.compile(r"[\x00-\x06\x0e-\x19\x1e]")
OTHER_NEWLINE = "\x1e"
"""Stands for LF in a file of mostly CRLF, and for CRLF in any other."""


class EncodingError(OracleError):
    """The text has a character that its file's encoding cannot hold."""


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf_8"
    bom: bool = False

    @property
    def label(self) -> str:
        if self.codec == "utf_8":
            return "UTF-8 with BOM" if self.bom else "UTF-8"
        return "Windows-1252" if self.codec == "cp1252" else "UTF-16"

    def encode(self, text: str) -> bytes:
        try:
            return ("\ufeff" * self.bom + text).encode(self.codec)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise EncodingError(f"{self.label} cannot hold the character {character!r}.") from error


def decode(data: bytes, name: str) -> tuple[str, Encoding]:
    """Return the text in `data`, line ends untouched, and the encoding that writes it back."""
    from charset_normalizer import from_bytes

    # No threshold: tables and ASCII art are text too.
    matches = from_bytes(data, cp_isolation=_CODECS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _CODECS.index(match.encoding), default=None)
    if match is None or NOT_TEXT.search(str(match)):
        raise OracleError(f"{name} is not text in UTF-8, Windows-1252, or UTF-16 with a BOM.")
    codec = match.encoding
    if codec == "utf_16":
        codec += "_be" if data.startswith(codecs.BOM_UTF16_BE) else "_le"
    return str(match), Encoding(codec, match.bom)


def unify_newlines(text: str) -> tuple[str, str]:
    """Return `text` with "\\n" for its usual line end, and that line end."""
    if "\r" not in text:
        return text, "\n"
    pairs = text.count("\r\n")
    if not pairs and "\n" not in text:
        return text.replace("\r", "\n"), "\r"
    if 2 * pairs >= text.count("\n"):
        return text.replace("\n", OTHER_NEWLINE).replace("\r" + OTHER_NEWLINE, "\n"), "\r\n"
    return text.replace("\r\n", OTHER_NEWLINE), "\n"


def restore_newlines(text: str, newline: str) -> str:
    return text.replace("\n", newline).replace(OTHER_NEWLINE, "\n" if newline == "\r\n" else "\r\n")


def check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise OracleError(f"{name} is too large: the limit is {LARGEST_FILE >> 20} MB.")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise OracleError(f"Could not read {path}: {error.strerror}.") from error
    check_size(len(data), path.name)
    return data


def read_text(path: Path) -> tuple[str, Encoding]:
    return decode(read_bytes(path), path.name)


def write_bytes(path: Path, *parts: bytes | bytearray, mode: int = 0o666) -> None:
    """Replace the file whole or not at all. A link is followed, and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".oracle-{uuid.uuid4().hex[:12]}.tmp")
    try:
        exists = target.exists()
        if exists and not target.is_file():
            raise OracleError(f"Could not save {path}: it is not an ordinary file.")
        if exists and not os.access(target, os.W_OK):
            raise OracleError(f"Could not save {path}: it is read-only.")
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            try:
                if exists:
                    shutil.copymode(target, draft)
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise OracleError(f"Could not save {path}: {error.strerror}.") from error


def stamp(path: Path) -> tuple[int, int] | None:
    """Return a value that changes when the file does, or None if it is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
