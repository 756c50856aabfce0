"""Writes the databases that `oracle_desktop.storage.bundle` reads."""

import io
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import sqlite_utils

from oracle_desktop.storage.bundle import FORMAT


@contextmanager
def writing(path: Path, kind: str, *, amend: bool = False) -> Iterator[sqlite_utils.Database]:
    """Yield a database that replaces `path` once complete. With `amend` it starts as a copy."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft, compact = Path(folder, "draft"), Path(folder, "compact")
        if amend and path.exists():
            shutil.copyfile(path, draft)
        with closing(sqlite_utils.Database(draft)) as database:
            put_meta(database, {"kind": kind, "format": str(FORMAT)})
            yield database
            database.conn.execute("VACUUM INTO ?", [str(compact)])
        compact.replace(path)


def put_meta(database: sqlite_utils.Database, meta: Mapping[str, str]) -> None:
    rows = [{"name": name, "value": value} for name, value in meta.items()]
    database.table("meta").upsert_all(rows, pk="name")


def put_arrays(database: sqlite_utils.Database, arrays: Mapping[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        buffer = io.BytesIO()
        np.save(buffer, array)
        row = {"name": name, "data": zlib.compress(buffer.getvalue(), 9)}
        database.table("arrays").upsert(row, pk="name")


def as_array(lines: Iterable[str]) -> np.ndarray:
    """Return the array from which `Bundle.lines` gives `lines` back."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)
