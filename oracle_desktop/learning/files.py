"""Gets the author's own words out of text, Markdown, Word and mail files."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from pathlib import Path

from oracle_desktop.errors import Cancelled, OracleError, Progress
from oracle_desktop.learning.learner import Learner
from oracle_desktop.learning.private_mode import PRIVATE, is_private
from oracle_desktop.storage import log
from oracle_desktop.storage.documents import LARGEST_FILE, decode, read_bytes

_BYTES_PER_WORD = 5
_CODE = re.compile(
    r"^(```|~~~).*?(?:^\1|\Z)|`[^`\n]+`|(?<=\])\([^()\s]*\)", re.MULTILINE | re.DOTALL
)
_MARKUP = re.compile(r"^[ \t]*(?:#+|[-*+])[ \t]+|[\[\]]", re.MULTILINE)
_QUOTED = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_ATTRIBUTION = re.compile(r"^On [^\n]{4,200}(?:\n[^\n]{0,200})?wrote:[ \t]*$", re.MULTILINE)
_OTHERS_TEXT = re.compile(
    r"^(?:-+ ?(?:Original|Forwarded) message|Begin forwarded message|_{20,}$|-- $"
    r"|\*?From:[^\n]+\n\*?(?:Sent|Date|To):)",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass
class Report:
    files: int = 0
    words: int = 0
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    """Each file that was left out, and why."""

    @property
    def summary(self) -> str:
        files = "1 file" if self.files == 1 else f"{self.files:,} files"
        skipped = f", and skipped {len(self.skipped):,}" * bool(self.skipped)
        return f"Learned {self.words:,} words from {files}{skipped}."


def _plain(data: bytes) -> str:
    return "\n".join(decode(data, "It")[0].splitlines())


def _markdown(data: bytes) -> str:
    return _MARKUP.sub("", _QUOTED.sub("", _CODE.sub("", _plain(data))))


def _word(data: bytes) -> str:
    import docx
    from docx.oxml.ns import qn

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 8 * LARGEST_FILE:
                raise OracleError("It is too large once unpacked.")
        body = docx.Document(io.BytesIO(data)).element.body
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, EOFError) as error:
        raise OracleError("It is damaged, locked with a password, or not a Word file.") from error
    return "\n".join(paragraph.text for paragraph in body.iter(qn("w:p")))


def _mail(data: bytes) -> str:
    body = message_from_bytes(data, policy=policy.default).get_body(("plain", "html"))
    if body is None:
        return ""
    raw = body.get_payload(decode=True)
    try:
        text = (
            _plain(raw)
            if isinstance(raw, bytes) and not body.get_content_charset()
            else body.get_content()
        )
    except LookupError as error:
        raise OracleError(f"Its character set is unknown ({error}).") from error
    if body.get_content_subtype() == "html":
        text = _unquoted_html(text)
    text = _OTHERS_TEXT.split("\n".join(text.splitlines()), maxsplit=1)[0]
    if not _QUOTED.search(text):  # Then all that follows the attribution is the quotation.
        text = _ATTRIBUTION.split(text, maxsplit=1)[0]
    text = _QUOTED.sub("", _ATTRIBUTION.sub("", text))
    return re.sub(r"(?m)^(.{55,})\n(?=\S)", r"\1 ", text)  # Mailers wrap long lines.


def _unquoted_html(text: str) -> str:
    from lxml import html

    page = html.document_fromstring(f"<html>{text}</html>")
    for element in page.xpath(
        "//blockquote|//style|//script|//head|//*[contains(@class,'gmail_quote')]"
    ):
        element.drop_tree()
    for element in page.iter("p", "div", "br", "li", "tr"):
        element.tail = "\n" + (element.tail or "")
    return str(page.text_content())


READERS: dict[str, Callable[[bytes], str]] = {
    ".txt": _plain,
    ".md": _markdown,
    ".docx": _word,
    ".eml": _mail,
}


def _text_of(path: Path) -> str:
    reader = READERS.get(path.suffix.lower())
    if not path.is_file():
        raise OracleError("There is no such file.")
    if reader is None:
        raise OracleError("It is not a .txt, .md, .docx or .eml file.")
    text = reader(read_bytes(path))
    if not text.strip():
        raise OracleError("It has no text of its author's own.")
    return text


def _files_in(paths: Iterable[Path], report: Report) -> Iterator[Path]:
    """Yield each file, and those below each folder that are not hidden."""

    def skip(error: OSError) -> None:
        report.skipped.append((Path(error.filename), f"It cannot be read ({error.strerror})."))

    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        for folder, folders, names in os.walk(path, onerror=skip):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def _size(path: Path) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0


def learn_files(learner: Learner, paths: Iterable[Path], progress: Progress) -> Report:
    """Learn files and folders. What was learned before a cancel stays learned."""
    report = Report()
    if is_private():
        report.skipped += ((path, PRIVATE) for path in paths)
        return report
    sizes = {path: _size(path) for path in _files_in(paths, report)}
    total, read = sum(sizes.values()), 0

    def advance(within_file: int = 0) -> None:
        # Within a long text, the words learned so far say how far along it is.
        progress(min(total, max(read + within_file, _BYTES_PER_WORD * report.words)), total)

    def texts() -> Iterator[tuple[str, Path]]:
        nonlocal read
        for path, size in sizes.items():
            advance()
            try:
                yield _text_of(path), path
                report.files += 1
            except Cancelled:
                raise
            except Exception as error:  # One bad file must not end the run.
                report.skipped.append((path, log.explain("Reading it", error)))
            read += size

    for words in learner.learn_once(texts()):
        report.words += words
        advance()
    return report
