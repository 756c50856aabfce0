"""Saves the user's files so that a crash harms none and leaves nothing behind.

A new copy takes the old one's place in one step. Where that would lose something, such as a hard
link, an owner or an attribute, the file is overwritten instead, after both versions are put in a
journal. The next launch reads the journal: it removes stray copies and finishes cut-off writes.
"""

import operator
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.folders import home, make_private

_TARGET, _OLD, _NEW = "target", "old", "new"
"""The files of an entry in the journal."""


def write_bytes(path: Path, *parts: bytes | bytearray, mode: int = 0o666) -> None:
    """Replace one of the program's own files whole or not at all."""
    with _explained(path):
        target = Path(os.path.realpath(path))
        _replace(target, _copy_beside(target, uuid.uuid4().hex), parts, mode)


def save(path: Path, data: bytes) -> None:
    """Write one of the user's files, and keep its links, owner, permissions and attributes."""
    target, name = Path(os.path.realpath(path)), uuid.uuid4().hex
    with _explained(path):
        exists = target.exists()
        if exists and not target.is_file():
            raise OracleError(f"Could not save {path}: it is not an ordinary file.")
        if exists and not os.access(target, os.W_OK):
            raise OracleError(f"Could not save {path}: it is read-only.")
        with _journal_entry(name, target) as entry:
            # Python can copy extended attributes on Linux alone.
            if not exists or (target.stat().st_nlink == 1 and hasattr(os, "listxattr")):
                try:
                    return _replace(target, _copy_beside(target, name), [data], 0o666)
                except PermissionError:  # The folder is closed, or the file is another user's.
                    if not exists:
                        raise
            return _overwrite(target, data, entry)


def finish_interrupted_saves() -> None:
    """Clear up after every program that died while it was saving."""
    for entry in abandoned_folders(_journal()):
        with suppress(OSError):
            if (entry / _TARGET).exists():
                target = Path(os.fsdecode((entry / _TARGET).read_bytes()))
                _copy_beside(target, entry.name).unlink(missing_ok=True)
                if (entry / _NEW).exists() and target.exists():
                    old, new = (entry / _OLD).read_bytes(), (entry / _NEW).read_bytes()
                    if _is_torn(target.read_bytes(), old, new):
                        _write_over(target, new)
            shutil.rmtree(entry)


def abandoned_folders(root: Path) -> Iterator[Path]:
    """Yield, locked, each folder in `root` whose process is gone. The system frees its lock."""
    for folder in sorted(path for path in root.glob("*") if path.is_dir()):
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(folder))
            except TimeoutError:
                continue
            except OSError:
                pass  # Where no lock can be made, no running program can have written either.
            yield folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Mark `folder` as in use, or raise TimeoutError if it is."""
    from filelock import FileLock

    with FileLock(f"{folder}.lock", timeout=0, thread_local=False):
        yield
    with suppress(OSError):
        os.unlink(f"{folder}.lock")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OracleError(f"Could not save {path}: {error.strerror}.") from error


def _journal() -> Path:
    return home() / "saving"


@contextmanager
def _journal_entry(name: str, target: Path) -> Iterator[Path]:
    entry = _journal() / name
    with ExitStack() as stack:
        with suppress(OSError):  # A full or read-only home must not stop a save elsewhere.
            make_private(home())
            make_private(_journal())
            stack.enter_context(locked(entry))
            stack.callback(shutil.rmtree, make_private(entry), ignore_errors=True)
            (entry / _TARGET).write_bytes(os.fsencode(target))
        yield entry


def _copy_beside(target: Path, name: str) -> Path:
    return target.parent / f".oracle-{name[:12]}.tmp"


def _replace(target: Path, copy: Path, parts: Sequence[bytes | bytearray], mode: int) -> None:
    exists = target.exists()
    try:
        opener = partial(os.open, mode=0o600 if exists else mode)
        with open(copy, "xb", opener=opener) as file:
            if exists:
                _copy_attributes(target, copy)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        copy.replace(target)
    finally:
        with suppress(OSError):  # Only now is it closed, as Windows needs it to be.
            copy.unlink()


def _copy_attributes(source: Path, copy: Path) -> None:
    old, new = source.stat(), copy.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        os.chown(copy, old.st_uid, old.st_gid)
    shutil.copystat(source, copy)
    os.utime(copy)


def _overwrite(target: Path, data: bytes, entry: Path) -> None:
    old = target.read_bytes()
    with suppress(OracleError):
        write_bytes(entry / _OLD, old, mode=0o600)
        write_bytes(entry / _NEW, data, mode=0o600)
    try:
        _write_over(target, data)
    except OSError:
        with suppress(OSError):  # The old text fits in the room that it had.
            _write_over(target, old)
        raise


def _write_over(target: Path, data: bytes) -> None:
    with target.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _is_torn(present: bytes, old: bytes, new: bytes) -> bool:
    """Whether a file is the start of `new` over the rest of `old`, and so no one's later work."""
    written = sum(takewhile(bool, map(operator.eq, present, new)))
    return present not in (old, new) and present[written:] == old[written:]
