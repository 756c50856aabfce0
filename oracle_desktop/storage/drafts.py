"""Private copies of unsaved text, which outlive a crash.

Each running copy of the app has a folder of drafts and holds a lock on it. The system frees the
lock when the process dies, and that is how the next launch knows which drafts to take over.

A draft is a line of JSON, then the text in UTF-16 as the editor holds it. The draft of a Word file
has a copy of that file beside it, from which saving takes the formatting.
"""

import json
import shutil
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import Encoding, Stamp
from oracle_desktop.storage.folders import home, make_private
from oracle_desktop.storage.saving import abandoned_folders, locked, write_bytes

_FORMAT = 1
_SUFFIX, _WORD_SUFFIX = ".draft", ".docx"
_serial = count()


@dataclass(frozen=True)
class Origin:
    """Where a text came from, and how it is written back."""

    path: Path | None = None
    encoding: Encoding = field(default_factory=Encoding)
    newline: str = "\n"
    stamp: Stamp = None
    word: bytes | None = field(default=None, repr=False)
    """The Word file as it was opened, if it is one."""


class Draft(NamedTuple):
    name: str
    origin: Origin
    text: str


def new_name() -> str:
    """Return a name that sorts by age, and is unique however coarse the clock."""
    return f"{time.time_ns()}-{next(_serial):06}-{uuid.uuid4().hex[:8]}"


class Drafts:
    """`writing` and `removal` return work for any thread. Of two, the later one asked for wins."""

    def __init__(self) -> None:
        self._root = home() / "drafts"
        self._folder = self._root / uuid.uuid4().hex
        self._claim: ExitStack | None = None
        self._busy = threading.RLock()
        self._newest: dict[str, int] = {}
        self._stored_word: dict[str, bytes | None] = {}
        self.unreadable: list[Path] = []

    def writing(self, name: str, origin: Origin, utf16: bytes | bytearray) -> Callable[[], None]:
        return partial(self._in_turn, name, next(_serial), partial(self._write, origin, utf16))

    def removal(self, name: str) -> Callable[[], None]:
        return partial(self._in_turn, name, next(_serial), self._remove)

    def _in_turn(self, name: str, turn: int, change: Callable[[str], None]) -> None:
        with self._busy:
            if turn > self._newest.get(name, -1):
                self._newest[name] = turn
                change(name)

    def _claimed_folder(self) -> Path:
        if not self._claim:
            make_private(home())
            make_private(self._root)
            claim = ExitStack()
            claim.enter_context(locked(self._folder))
            self._claim = claim
        return make_private(self._folder)

    def _write(self, origin: Origin, utf16: bytes | bytearray, name: str) -> None:
        fields = {key: value for key, value in asdict(origin).items() if key != "word"}
        header = json.dumps({"format": _FORMAT, **fields}, default=str).encode()
        try:
            path = self._claimed_folder() / f"{name}{_SUFFIX}"
            if origin.word is None:
                path.with_suffix(_WORD_SUFFIX).unlink(missing_ok=True)
            elif origin.word is not self._stored_word.get(name):
                write_bytes(path.with_suffix(_WORD_SUFFIX), origin.word, mode=0o600)
            self._stored_word[name] = origin.word
            write_bytes(path, header, b"\n", utf16, mode=0o600)
        except (OSError, OracleError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None)
            raise OracleError(f"Could not write a draft in {self._root}: {cause}.") from error

    def _remove(self, name: str) -> None:
        self._stored_word.pop(name, None)
        for suffix in (_SUFFIX, _WORD_SUFFIX):
            with suppress(OSError):
                (self._folder / f"{name}{suffix}").unlink()

    def recover(self) -> list[Draft]:
        """Take over the drafts of copies that died, and return them, oldest first."""
        found: list[Draft] = []
        for folder in abandoned_folders(self._root):
            if folder != self._folder:
                found += self._take_over(folder)
        return sorted(found, key=lambda draft: draft.name)

    def _take_over(self, folder: Path) -> Iterator[Draft]:
        for path in list(folder.glob(f"*{_SUFFIX}")):
            try:
                yield _read(path)
            except (OSError, ValueError, LookupError, TypeError):
                self.unreadable.append(path)
                continue
            with suppress(OSError):  # In a read-only home it is shown all the same, and stays.
                _move(path, self._claimed_folder())
        with suppress(OSError):
            for path in list(folder.iterdir()):
                if not path.with_suffix(_SUFFIX).exists():
                    path.unlink()  # An unfinished write, or a Word file that has lost its draft.
            folder.rmdir()

    def close(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()
        if self._claim:
            self._claim.close()
            self._claim = None


def _move(draft: Path, folder: Path) -> None:
    """The Word file is copied first, so that a kill never parts the draft from it."""
    if (word := draft.with_suffix(_WORD_SUFFIX)).exists():
        shutil.copy(word, folder)
    draft.replace(folder / draft.name)


def _read(path: Path) -> Draft:
    line, _, utf16 = path.read_bytes().partition(b"\n")
    header, word = json.loads(line), path.with_suffix(_WORD_SUFFIX)
    if header["format"] != _FORMAT:
        raise ValueError("the draft is from a newer version")
    origin = Origin(
        header["path"] and Path(header["path"]),
        Encoding(**header["encoding"]),
        header["newline"],
        header["stamp"] and tuple(header["stamp"]),
        word.read_bytes() if word.exists() else None,
    )
    return Draft(path.stem, origin, utf16.decode("utf-16-le", "replace"))
