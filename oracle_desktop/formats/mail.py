"""Mail, as a single message or a mailbox. Only the words that its writer wrote are read."""

import mailbox
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from email import message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from pathlib import Path

from oracle_desktop.errors import OracleError, Progress
from oracle_desktop.formats.replies import html_text, own_words, unflowed
from oracle_desktop.formats.text import Content, Saved
from oracle_desktop.storage.documents import LARGEST_FILE, check_size, decode
from oracle_desktop.text.corrections import Cleanup

LARGEST_MESSAGE = 2 * LARGEST_FILE
_LARGEST_HEADER = 1 << 16
_FIRST_LINE = re.compile(rb"\n*From [^\r\n]*\r?\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_MOST_PARTS = 1000
_WIDER_CHARSETS = {
    "iso-8859-1": "cp1252",
    "iso8859-1": "cp1252",
    "latin1": "cp1252",
    "latin-1": "cp1252",
    "iso-8859-9": "cp1254",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "us-ascii": None,
    "ascii": None,
    "unknown-8bit": None,
}
"""What mailers mean by these labels. None is no information."""


class Mail(Content):
    def __init__(self, data: bytes, name: str, codec: str | None = None) -> None:
        check_size(len(data), name, LARGEST_MESSAGE)
        if len(re.findall(rb"\n[Cc]ontent-[Tt]ype:", data)) > _MOST_PARTS:
            raise OracleError(f"{name} has too many parts: the limit is {_MOST_PARTS:,}.")
        if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):  # Saved by an editor.
            data, codec = decode(data, name)[0].encode(), "utf_8"
        try:
            message = message_from_bytes(data.lstrip())
            parts = [_text_of(part, name, codec) for part in _body_parts(message)]
        except RecursionError as error:
            raise OracleError(f"{name} is nested too deeply to be a message.") from error
        super().__init__(own_words("\n".join(parts)))
        self._name = name

    def corrected(self, cleanup: Cleanup) -> Saved:
        raise OracleError(
            f"{self._name} is mail, which cannot be written back. Use --plain with --output."
        )


def _body_parts(part: Message) -> Iterator[Message]:
    """Yield the parts that a mailer shows as the body, which pictures may cut into several."""
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_type() in ("text/plain", "text/html"):
        if not part.get_filename():
            yield part
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        bodies = [body for child in children if (body := list(_body_parts(child)))]
        if part.get_content_subtype() in ("alternative", "related"):
            # The last alternative is the richest, and HTML marks its signature and quotations.
            bodies = bodies[-1:] if part.get_content_subtype() == "alternative" else bodies[:1]
        for body in bodies:
            yield from body


def _text_of(part: Message, name: str, codec: str | None) -> str:
    data, label = part.get_payload(decode=True), part.get_content_charset("us-ascii")
    if not isinstance(data, bytes):
        return ""
    check_size(len(data), f"The text of {name}")
    text, _ = decode(data, name, codec or _WIDER_CHARSETS.get(label, label))
    text = "\n".join(text.splitlines())
    if part.get_content_subtype() == "html":
        return html_text(text)
    flowed, delsp = (str(part.get_param(key, "")).lower() for key in ("format", "delsp"))
    return unflowed(text, flowed=flowed == "flowed", delete_space=delsp == "yes")


def sent_mail(path: Path, progress: Progress, codec: str | None = None) -> Iterator[Mail]:
    """Yield, one at a time, the messages of a mailbox that its owner wrote.

    A message that cannot be read is passed over, and an error at the end says so.
    """
    with path.open("rb") as start:
        if not _FIRST_LINE.match(start.read(_LARGEST_HEADER)):
            raise OracleError(f'{path.name} is not a mailbox: it should begin with a "From " line.')
    size, unreadable = path.stat().st_size, []
    with closing(mailbox.mbox(path, create=False)) as box:
        keys, headers = box.keys(), _Correspondents()
        for key in keys:
            progress(0, size)
            with box.get_file(key) as file:
                head = _BLANK_LINE.split(file.read(_LARGEST_HEADER), maxsplit=1)[0]
            headers.add(BytesHeaderParser().parsebytes(head))
        for index, own in enumerate(headers.written_by_owner()):
            progress(size * index // len(keys), size)
            if own:
                with box.get_file(keys[index]) as file:
                    data = file.read(LARGEST_MESSAGE + 1)
                try:
                    yield Mail(
                        re.sub(rb"\n>(>*From )", rb"\n\1", data), f"Message {index + 1}", codec
                    )
                except OracleError as error:
                    unreadable.append(str(error))
    if unreadable:
        raise OracleError(f"{len(unreadable):,} of its messages could not be read. {unreadable[0]}")


class _Correspondents:
    """Tells a mailbox's owner: whoever is on the most messages, as sender or as recipient."""

    def __init__(self) -> None:
        self._senders: list[tuple[str, str]] = []
        self._appearances: Counter[str] = Counter()
        self._delivered: Counter[str] = Counter()
        self._marked_sent: set[str] = set()

    def add(self, headers: Message) -> None:
        def people(*names: str) -> list[tuple[str, str]]:
            values = [str(value) for name in names for value in headers.get_all(name, [])]
            return [(name, address.lower()) for name, address in getaddresses(values) if address]

        name, sender = next(iter(people("From")), ("", ""))
        self._senders.append((name, sender))
        self._appearances.update({sender, *(to for _, to in people("To", "Cc", "Delivered-To"))})
        arrived = ["Delivered-To", "To"] if "Received" in headers else ["Delivered-To"]
        self._delivered.update({to for _, to in people(*arrived)})
        if "Sent" in re.split(r"\s*,\s*", str(headers.get("X-Gmail-Labels", ""))):
            self._marked_sent.add(sender)

    def written_by_owner(self) -> list[bool]:
        sent = Counter(address for _, address in self._senders)
        ranks = {
            one: (count, self._delivered[one], sent[one])
            for one, count in self._appearances.items()
        }
        best = max(ranks.values())
        addresses = self._marked_sent or {one for one, rank in ranks.items() if rank == best}
        if len(addresses) > 1 and not self._marked_sent and any(map(sent.get, addresses)):
            raise OracleError("It does not show whose mailbox it is. Export the Sent folder alone.")
        names = {name for name, address in self._senders if name and address in addresses}
        return [address in addresses or name in names for name, address in self._senders]
