"""The description of a model, bundled or downloaded, and the check that its files are sound."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from oracle_desktop.bundled import RESOURCES
from oracle_desktop.errors import OracleError, Progress
from oracle_desktop.storage.folders import home

_MANIFEST = "manifest.json"
"""Holds the CRC-32 of each file. It is written last, so a folder that has it was finished."""
_BLOCK = 1 << 20


class ModelError(OracleError):
    """A model is missing or damaged, or could not be installed."""


class Status(StrEnum):
    INSTALLED = "installed"
    MISSING = "not installed"
    DAMAGED = "damaged"


class Published(NamedTuple):
    """One file of a model as its makers published it."""

    name: str
    size: int
    sha256: str


class Source(NamedTuple):
    """Where on huggingface.co a model is, and how it is made ready to run."""

    repository: str
    revision: str
    files: tuple[Published, ...]
    convert: Callable[[Path, Path, Progress], None]
    """Reads the published files in the first folder, and writes the model's own in the second."""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True)
class Model:
    name: str
    """Its folder and, if it is downloaded, its command: "context-model"."""
    title: str
    """What a message calls it after "the": "context model"."""
    files: tuple[str, ...]
    """The files that it needs to run."""
    source: Source | None = None
    """None for a model that is bundled in `resources/`."""

    @property
    def folder(self) -> Path:
        return (home() if self.source else RESOURCES) / self.name

    @property
    def download_size(self) -> str:
        size = self.source.size if self.source else 0
        return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"

    def is_installed(self) -> bool:
        """Say, without reading the model, whether it is there."""
        return (self.folder / _MANIFEST).is_file()

    def status(self) -> Status:
        """Read every file, and compare it with the manifest."""
        if not self.is_installed():
            return Status.MISSING
        try:
            manifest = json.loads((self.folder / _MANIFEST).read_bytes())
            return Status.INSTALLED if manifest == self._checksums(self.folder) else Status.DAMAGED
        except (OSError, ValueError):
            return Status.DAMAGED

    def require_installed(self) -> None:
        if not self.is_installed():
            raise self._error(Status.MISSING)

    def checked_folder(self) -> Path:
        """Return the folder to load the model from, or raise `ModelError` if it is not sound."""
        if (status := self.status()) is not Status.INSTALLED:
            raise self._error(status)
        return self.folder

    def write_manifest(self, folder: Path) -> None:
        """Mark the files in `folder` as a finished copy of this model."""
        (folder / _MANIFEST).write_text(json.dumps(self._checksums(folder)))

    def _error(self, status: Status) -> ModelError:
        remedy = (
            f"Install it from the Tools menu, or run: oracle-desktop {self.name} install"
            if self.source
            else "Install Oracle Desktop again."
        )
        return ModelError(f"The {self.title} is {status}. {remedy}")

    def _checksums(self, folder: Path) -> dict[str, int]:
        sums = dict.fromkeys(self.files, 0)
        for name in sums:
            with (folder / name).open("rb") as file:
                while block := file.read(_BLOCK):
                    sums[name] = zlib.crc32(block, sums[name])
        return sums
