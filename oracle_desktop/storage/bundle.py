"""Read-only access to a database that the builder wrote."""

import io
import os
import sqlite3
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import numpy as np

from oracle_desktop.errors import OracleError

FORMAT = 1
_MAPPED = 24 << 20
"""Short histories come first in the file and are read most. To map the rest only takes memory."""


class DatabaseError(OracleError):
    """A model database is missing, damaged or of another format."""


def database_uri(path: PurePath, options: str) -> str:
    """Return the URI under which SQLite opens an absolute `path`.

    SQLite refuses a host name, so the server of a Windows network path stays in the URI's path.
    """
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), '/:')}?{options}"


class Bundle:
    """A SQLite file with a `meta` table of texts and an `arrays` table of NumPy arrays."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        try:
            # Nothing ever writes to the file, so threads may share the connection.
            self._connection = sqlite3.connect(
                database_uri(path.resolve(), "mode=ro&immutable=1"),
                uri=True,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise DatabaseError(f"The word database {path} is missing or unreadable.") from error
        try:
            self.meta: dict[str, str] = dict(self.query("SELECT name, value FROM meta"))
            if (self.meta.get("kind"), self.meta.get("format")) != (kind, str(FORMAT)):
                raise DatabaseError(
                    f"{path} is not a word database that this version can read. "
                    "Build it again with this version's builder."
                )
        except DatabaseError:
            self.close()
            raise
        self.query(f"PRAGMA mmap_size = {_MAPPED}")

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise self.damaged(error) from error

    def array(self, name: str) -> np.ndarray:
        try:
            [(data,)] = self.query("SELECT data FROM arrays WHERE name = ?", [name])
            array: np.ndarray = np.load(io.BytesIO(zlib.decompress(data)))
        except (ValueError, zlib.error) as error:
            raise self.damaged(error) from error
        return array

    def lines(self, name: str) -> list[str]:
        """Return a list of strings that was stored as one array of bytes."""
        return self.array(name).tobytes().decode().split("\n")[:-1]

    def damaged(self, cause: object) -> DatabaseError:
        return DatabaseError(
            f"The word database {self.path} is damaged ({cause}). "
            "Install Oracle Desktop again, or rebuild the database."
        )

    def close(self) -> None:
        self._connection.close()
