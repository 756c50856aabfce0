"""Turns the user's files into text and back, without changing what they did not edit."""

import codecs
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oracle_desktop.errors import OracleError

LARGEST_FILE = 32 * 1024 * 1024

NOT_TEXT = re.compile(r"[\x00-\x06\x0e-\x19\x1e]")
OTHER_NEWLINE = "\x1e"
"""Stands for LF in a file of mostly CRLF, and for CRLF in any other."""

Stamp = tuple[int, int] | None
"""A file's time and size, or None if it is not there."""

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16 big-endian",
    "cp1252": "Windows-1252",
    "latin_1": "Latin-1",
    "iso8859_15": "Latin-9",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850",
    "cp1250": "Windows-1250",
    "iso8859_2": "Latin-2",
    "cp1251": "Windows-1251",
    "koi8_r": "KOI8-R",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "cp932": "Shift-JIS",
    "euc_jp": "EUC-JP",
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp949": "Windows-949",
}
"""The usual name of each codec that the window offers."""

_READ_UNASKED = ["utf_8", "utf_16", "cp1252"]  # In order of preference.
_ONLY_SUGGESTED = ["mac_roman", "iso8859_2", "cp1251", "cp932", "gb18030"]

_LETTER, _CAPITAL, _SYMBOL = "A-Za-zÀ-ÖØ-öø-ÿŠšŒœŽžŸ", "À-ÖØ-ÞŠŒŽŸ", "€‚ƒ†‡ˆ‰•˜¡-©¬¯±-³¶¸¹¼-¿"
_MOJIBAKE = re.compile(
    rf"[{_SYMBOL}](?:(?<=[{_LETTER}].)[{_LETTER}]|[ß-öø-ÿ])"  # Wa³êsa, na•ve, £ód
    rf"|[{_CAPITAL}](?:(?<=[a-z].)|(?<=[A-Z].)[a-z])"  # doesnÕt, MŸller
    rf"|â€|[ÂÃ][{_SYMBOL}°®]|[À-ÖØ-öø-ÿ][À-ÖØ-öø-ÿ{_SYMBOL}]{{3}}"  # cafÃ©, Ïðèâåò
    r"|[Èè][aeiou]|ø[à-ÿ]"  # Èapek, Dvoøák
)
"""What nobody writes. Almost any bytes are valid Windows-1252, so validity proves nothing."""


class EncodingError(OracleError):
    """The text has a character that its file's encoding cannot hold."""


class DoubtfulEncoding(OracleError):
    """The bytes do not show their encoding, so the user must choose it."""

    def __init__(self, message: str, likely: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.likely = likely
        """Codecs that fit, best first."""


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf_8"
    bom: bool = False

    @property
    def label(self) -> str:
        name = ENCODINGS.get(self.codec, self.codec)
        return f"{name} with BOM" if self.bom and self.codec == "utf_8" else name

    def encode(self, text: str) -> bytes:
        try:
            return ("\ufeff" * self.bom + text).encode(self.codec, "surrogateescape")
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise EncodingError(f"{self.label} cannot hold the character {character!r}.") from error


def decode(
    data: bytes, name: str, codec: str | None = None, errors: str = "strict"
) -> tuple[str, Encoding]:
    """Return the text in `data`, line ends untouched, and the encoding that writes it back."""
    encoding = _encoding_of(data, codec or _detect(data, name))
    try:
        text = data.decode(encoding.codec, errors)[encoding.bom :]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DoubtfulEncoding(f"{name} is not valid {encoding.label} on line {line}.") from error
    if control := NOT_TEXT.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"line {line} has the control character U+{ord(control[0]):04X}"
        raise DoubtfulEncoding(f"{name} is not text, or is in an unusual encoding: {cause}.")
    return text, encoding


def _detect(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # No threshold: tables and ASCII art are text too.
    tried = _READ_UNASKED + _ONLY_SUGGESTED
    matches = from_bytes(data, cp_isolation=tried, threshold=100, preemptive_behaviour=False)
    fitting = {codec: match for match in matches for codec in match.could_be_from_charset}
    codec = next((codec for codec in _READ_UNASKED if codec in fitting), None)
    if codec and not (codec == "cp1252" and _MOJIBAKE.search(str(fitting[codec]))):
        return codec
    if b"\0" in data:
        raise DoubtfulEncoding(f"{name} is not text, or is in an unusual encoding.")
    raise DoubtfulEncoding(
        f"{name} is not valid UTF-8, and its encoding is doubtful.", list(fitting)
    )


def _encoding_of(data: bytes, codec: str) -> Encoding:
    """Settle the byte order and the mark, which some codecs would hide."""
    try:
        "".encode(codec)
    except (LookupError, ValueError) as error:
        raise OracleError(f"There is no encoding called {codec}.") from error
    codec = codecs.lookup(codec).name.replace("-", "_").removesuffix("_sig")
    if codec in ("utf_16", "utf_32"):
        codec += "_be" if data.startswith("\ufeff".encode(f"{codec}_be")) else "_le"
    return Encoding(codec, codec.startswith("utf") and data.startswith("\ufeff".encode(codec)))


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


def check_size(size: int, name: str, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise OracleError(f"{name} is too large: the limit is {limit >> 20} MB.")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, path.name, limit)
            data = file.read(limit + 1)  # A pipe has no size until it is read.
    except OSError as error:
        raise OracleError(f"Could not read {path}: {error.strerror}.") from error
    check_size(len(data), path.name, limit)
    return data


def read_text(path: Path, codec: str | None = None) -> tuple[str, Encoding]:
    return decode(read_bytes(path), path.name, codec)


def stamp(path: Path) -> Stamp:
    """Return a value that changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
