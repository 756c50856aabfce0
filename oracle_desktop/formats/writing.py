"""The writer's own words in a file of any format, which is what learning reads."""

from collections.abc import Iterator
from pathlib import Path

from oracle_desktop.errors import OracleError, Progress, no_progress
from oracle_desktop.formats.mail import sent_mail
from oracle_desktop.formats.reading import LARGEST_INPUT, read_content
from oracle_desktop.storage.documents import read_bytes

WRITING_SUFFIXES = (".txt", ".md", ".docx", ".eml", ".mbox")
TRANSCRIPT_SUFFIXES = (".srt", ".vtt", ".json")
"""These may be anyone's words, and misheard, so they are for learning only when picked by name."""


def own_texts(
    path: Path, progress: Progress = no_progress, encoding: str | None = None
) -> Iterator[str]:
    """Yield the text of a file, or of each message that a mailbox's owner wrote.

    A paragraph is a line, and so is a table row, with tabs between its cells.
    """
    found = False
    for text in _texts(path, progress, encoding):
        if text.strip():
            found = True
            yield text
    if not found:
        raise OracleError("It has no text of its author's own.")


def _texts(path: Path, progress: Progress, codec: str | None) -> Iterator[str]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise OracleError("There is no such file.")
    if suffix == ".mbox" or path.name == "mbox":  # Apple Mail exports a folder with that in it.
        try:
            yield from (mail.text for mail in sent_mail(path, progress, codec))
        except OSError as error:
            raise OracleError(f"Could not read {path}: {error.strerror}.") from error
    elif suffix in (*WRITING_SUFFIXES, *TRANSCRIPT_SUFFIXES):
        kind = "text" if suffix in (".txt", ".md") else None
        content = read_content(read_bytes(path, LARGEST_INPUT), path.name, kind, codec)
        text = "\n".join(content.text.splitlines())
        yield _markdown_prose(text) if suffix == ".md" else text
    else:
        *others, last = WRITING_SUFFIXES
        raise OracleError(f"It is not a {', '.join(others)} or {last} file.")


def _markdown_prose(source: str) -> str:
    """Return Markdown as it is shown, without its code and quotations."""
    from markdown_it import MarkdownIt

    shown = {"softbreak": "\n", "hardbreak": "\n", "code_inline": " … "}
    parts, quoted, in_row = [], 0, False
    for token in MarkdownIt().enable("table").parse(source):
        if token.tag == "blockquote":
            quoted += token.nesting
        elif token.tag == "tr":
            in_row = token.nesting > 0
            parts.append("" if in_row else "\n")
        elif token.type == "inline" and not quoted:
            for child in token.children or []:
                parts.append(child.content if child.type == "text" else shown.get(child.type, ""))
            parts.append("\t" if in_row else "\n")
    return "".join(parts).replace("\t\n", "\n")
