"""Writes the databases that `oracle_desktop.storage.bundle` reads."""

import io
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import numpy as np
import sqlite_utils

from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.cleanup.network import Network
from oracle_desktop.storage.bundle import FORMAT


@contextmanager
def writing(path: Path, kind: str, start: Path | None = None) -> Iterator[sqlite_utils.Database]:
    """Yield a database that replaces `path` once complete. It may `start` as a copy."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft, compact = Path(folder, "draft"), Path(folder, "compact")
        if start:
            shutil.copyfile(start, draft)
        with closing(sqlite_utils.Database(draft)) as database:
            put_meta(database, {"kind": kind, "format": str(FORMAT)})
            yield database
            database.conn.execute("VACUUM INTO ?", [str(compact)])
        compact.replace(path)


def built_so_far(output: Path) -> Path:
    """Return the cleanup database that a step adds to: its output, or at first the bundled one."""
    return output if output.exists() else CLEANUP_DATABASE


def amending(output: Path) -> AbstractContextManager[sqlite_utils.Database]:
    """Write one step's part of a cleanup database, and keep the other parts."""
    start = built_so_far(output)
    return writing(output, "cleanup", start if start.exists() else None)


def put_meta(database: sqlite_utils.Database, meta: Mapping[str, str]) -> None:
    rows = [{"name": name, "value": value} for name, value in meta.items()]
    database.table("meta").upsert_all(rows, pk="name")


def put_arrays(database: sqlite_utils.Database, arrays: Mapping[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        buffer = io.BytesIO()
        np.save(buffer, array)
        row = {"name": name, "data": zlib.compress(buffer.getvalue(), 9)}
        database.table("arrays").upsert(row, pk="name")


def put_network(
    database: sqlite_utils.Database, name: str, network: Network, features: Sequence[str]
) -> None:
    """Store the weights with the names of their inputs, in place of any that are there."""
    database.table("arrays").delete_where("name GLOB ?", [f"{name}.*"])
    put_arrays(database, network.arrays(name))
    put_meta(database, {f"{name}.features": " ".join(features)})


def as_array(lines: Iterable[str]) -> np.ndarray:
    """Return the array from which `Bundle.lines` gives `lines` back."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)
