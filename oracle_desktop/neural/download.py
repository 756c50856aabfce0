"""Fetches the published model into the hub's cache. This is the app's only use of the network."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import httpx2
from filelock import FileLock, Timeout
from huggingface_hub import constants, hf_hub_url

from oracle_desktop.errors import Progress
from oracle_desktop.neural.files import ContextModelError

REPOSITORY = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
_PATIENCE = 30.0


class Published(NamedTuple):
    name: str
    size: int
    sha256: str


FILES = [
    Published(
        "config.json", 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"
    ),
    Published(
        "tokenizer.json",
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    Published(
        "model.safetensors",
        269_060_552,
        "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    ),
]


class Unreachable(ContextModelError):
    """The hub did not answer, or stopped answering."""


def download(progress: Progress) -> Path:
    """Return the cache's folder of the model, once each file there is whole and genuine."""
    cache = Path(constants.HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}")
    snapshot = cache / "snapshots" / REVISION
    snapshot.mkdir(parents=True, exist_ok=True)
    total = sum(file.size for file in FILES)
    try:
        with FileLock(cache / "oracle-desktop.lock", timeout=0):
            for file in FILES:
                if not _is_genuine(snapshot / file.name, file):
                    partial = cache / f"{file.sha256}.partial"
                    _fetch(file, partial, lambda done, _: progress(done, total))
                    partial.replace(snapshot / file.name)
    except Timeout as error:
        raise ContextModelError("Another window is downloading the context model.") from error
    return snapshot


def _is_genuine(path: Path, file: Published) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def _fetch(file: Published, partial: Path, progress: Progress) -> None:
    """Add what `partial` still lacks. The hub's own client starts afresh after a cancel."""
    try:
        with partial.open("ab") as stream:
            if stream.tell() < file.size:
                with httpx2.stream(
                    "GET",
                    hf_hub_url(REPOSITORY, file.name, revision=REVISION),
                    headers={"Range": f"bytes={stream.tell()}-", "Accept-Encoding": "identity"},
                    follow_redirects=True,
                    timeout=_PATIENCE,
                ) as response:
                    if response.raise_for_status().status_code != httpx2.codes.PARTIAL_CONTENT:
                        stream.seek(stream.truncate(0))
                    for block in response.iter_bytes():
                        stream.write(block)
                        progress(stream.tell(), file.size)
    except httpx2.HTTPError as error:
        raise Unreachable(
            f"Could not download the context model ({str(error).partition(chr(10))[0]}). "
            "Check the network and try again: the download will go on from where it stopped."
        ) from error
    if not _is_genuine(partial, file):
        partial.unlink()
        raise ContextModelError(f"The download of {file.name} was damaged. Please try again.")
