"""Where the converted model lives, and how it is installed, checked and removed."""

import json
import shutil
import tempfile
import zlib
from pathlib import Path

from oracle_desktop.errors import OracleError, Progress, no_progress
from oracle_desktop.storage.folders import home, make_private

GRAPH, WEIGHTS, EMBEDDINGS, TOKENIZER = (
    "model.onnx",
    "weights.bin",
    "embeddings.bin",
    "tokenizer.json",
)
CONFIG = "config.json"
_MANIFEST = "manifest.json"
DOWNLOAD_MEGABYTES = 271
POSITIONS = 1024
"""The most pieces that the converted model can read at once."""


class ContextModelError(OracleError):
    """The context model is missing or damaged, or could not be installed."""


def folder() -> Path:
    return home() / "context-model"


def is_installed() -> bool:
    return (folder() / _MANIFEST).is_file()


def require_installed() -> None:
    if not is_installed():
        raise ContextModelError(
            "The context model is not installed. Run: oracle-desktop context-model install"
        )


def is_sound() -> bool:
    try:
        return bool(json.loads((folder() / _MANIFEST).read_bytes()) == _checksums(folder()))
    except (OSError, ValueError):
        return False


def _checksums(place: Path) -> dict[str, int]:
    sums = dict.fromkeys((GRAPH, WEIGHTS, EMBEDDINGS, TOKENIZER, CONFIG), 0)
    for name in sums:
        with (place / name).open("rb") as file:
            while block := file.read(1 << 20):
                sums[name] = zlib.crc32(block, sums[name])
    return sums


def install(source: Path | None = None, progress: Progress = no_progress) -> bool:
    """Convert the model in the folder `source`, or else download it first.

    Return False if a sound copy was already installed.
    """
    if is_sound():
        return False
    from oracle_desktop.neural.download import download
    from oracle_desktop.neural.language.convert import convert

    try:
        source = source or download(progress)
        with tempfile.TemporaryDirectory(dir=make_private(home())) as scratch:
            draft = make_private(Path(scratch, "model"))
            convert(source, draft, progress)
            (draft / _MANIFEST).write_text(json.dumps(_checksums(draft)))
            remove()
            draft.rename(folder())
    except OSError as error:
        raise ContextModelError(f"Could not install the context model: {error}") from error
    return True


def remove() -> None:
    try:
        if folder().exists():
            shutil.rmtree(folder())
    except OSError as error:
        raise ContextModelError(f"Could not remove the context model: {error}") from error
