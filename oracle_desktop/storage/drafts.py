"""Private copies of unsaved text, which outlive a crash.

Each running copy of the app has a folder of drafts and holds a lock on it. The system frees the
lock when the process dies, and that is how the next launch knows which drafts to take over.
"""

import json
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.documents import Encoding
from oracle_desktop.storage.folders import home, make_private
from oracle_desktop.storage.saving import write_bytes

_FORMAT = 1
_SUFFIX = ".draft"


@dataclass
class Origin:
    """Where a text came from, and how it is written back."""

    path: Path | None = None
    encoding: Encoding = field(default_factory=Encoding)
    newline: str = "\n"
    stamp: tuple[int, int] | None = None


class Drafts:
    def __init__(self) -> None:
        self._root = home() / "drafts"
        self._folder = self._root / uuid.uuid4().hex
        self._lock = FileLock(f"{self._folder}.lock", timeout=0, thread_local=False)
        self.unreadable: list[Path] = []

    def _claim(self) -> Path:
        if not self._lock.is_locked:
            make_private(home())
            make_private(self._root)
            self._lock.acquire()
        return make_private(self._folder)

    def write(self, name: str, origin: Origin, utf16: bytearray) -> None:
        """Store a line of JSON, then the text in UTF-16 as the editor holds it."""
        header = json.dumps({"format": _FORMAT, **asdict(origin)}, default=str).encode()
        try:
            write_bytes(self._claim() / f"{name}{_SUFFIX}", header, b"\n", utf16, mode=0o600)
        except OSError as error:
            raise OracleError(f"Could not write in {self._root}: {error.strerror}.") from error

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / f"{name}{_SUFFIX}").unlink()

    def recover(self) -> Iterator[tuple[str, Origin, str]]:
        """Take over the drafts of copies that died, and yield each one's name, origin and text."""
        for folder in sorted(self._root.glob("*/")):
            with suppress(Timeout, OSError):
                if folder.is_dir() and folder != self._folder:
                    with FileLock(f"{folder}.lock", timeout=0):
                        yield from self._take_over(folder)
                        folder.rmdir()
                    Path(f"{folder}.lock").unlink(missing_ok=True)

    def _take_over(self, folder: Path) -> Iterator[tuple[str, Origin, str]]:
        for unfinished in folder.glob("*.tmp"):
            unfinished.unlink()
        for path in sorted(folder.glob(f"*{_SUFFIX}")):
            try:
                origin, text = _parse(path.read_bytes())
            except (ValueError, KeyError, TypeError):
                self.unreadable.append(path)
            else:
                path.replace(self._claim() / path.name)
                yield path.stem, origin, text

    def close(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def _parse(data: bytes) -> tuple[Origin, str]:
    line, _, utf16 = data.partition(b"\n")
    header = json.loads(line)
    if header["format"] != _FORMAT:
        raise ValueError("the draft is from a newer version")
    path, stamp = header["path"], header["stamp"]
    origin = Origin(
        path and Path(path),
        Encoding(**header["encoding"]),
        header["newline"],
        stamp and tuple(stamp),
    )
    return origin, utf16.decode("utf-16-le", "replace")
