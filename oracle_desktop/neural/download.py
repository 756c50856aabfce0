"""Fetches a model's published files. This is the app's only use of the network.

The hub's own client starts afresh after a cancel, so the bytes are fetched here. Its cache is only
read: a copy that another program put there saves the download.
"""

import hashlib
import shutil
from pathlib import Path

import httpx2
import socksio
from huggingface_hub import constants, hf_hub_url, try_to_load_from_cache

from oracle_desktop.errors import Progress
from oracle_desktop.neural.models import Model, ModelError, Published, Source
from oracle_desktop.storage.folders import make_private

_PATIENCE = 30.0
"""Seconds of silence after which the hub is given up on."""
_BLOCK = 1 << 22
_ROOM_TO_CONVERT = 0.8
"""The most that a converted model takes, as a share of its download."""


class Unreachable(ModelError):
    """The hub did not answer, or stopped answering."""


def download(model: Model, folder: Path, progress: Progress) -> Path:
    """Return the cache's folder or else `folder`, once each file there is whole and genuine."""
    source = model.source
    assert source
    if cached := _cached(source, progress):
        return cached
    _check_room(model, source, make_private(folder))
    before = 0
    for file in source.files:

        def report(done: int, _: int, before: int = before) -> None:
            progress(before + done, source.size)

        _fetch(model, source, file, folder / file.name, report)
        if not _is_genuine(folder / file.name, file, lambda _, total: report(total, total)):
            (folder / file.name).unlink()
            raise ModelError(f"The download of {file.name} was damaged. Please try again.")
        before += file.size
    return folder


def _cached(source: Source, progress: Progress) -> Path | None:
    for file in source.files:
        path = try_to_load_from_cache(source.repository, file.name, revision=source.revision)
        if not isinstance(path, str):
            return None
        if not _is_genuine(Path(path), file, lambda done, _: progress(done, source.size)):
            return None
    return Path(str(path)).parent


def _check_room(model: Model, source: Source, folder: Path) -> None:
    fetched = sum(path.stat().st_size for path in folder.iterdir())
    needed = source.size * (1 + _ROOM_TO_CONVERT) - fetched
    if shutil.disk_usage(folder).free < needed:
        raise ModelError(
            f"Installing the {model.title} needs {needed / 1e9:.1f} GB free in {folder.parent}."
        )


def _is_genuine(path: Path, file: Published, progress: Progress) -> bool:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK):
            digest.update(block)
            progress(stream.tell(), file.size)  # Gigabytes take long enough to want a cancel.
    return digest.hexdigest() == file.sha256


def _fetch(model: Model, source: Source, file: Published, path: Path, progress: Progress) -> None:
    """Add what `path` still lacks."""
    with path.open("ab") as stream:
        if stream.tell() >= file.size:
            return
        if constants.is_offline_mode():
            raise Unreachable(
                f"The {model.title} was not downloaded, because HF_HUB_OFFLINE is set. "
                "Unset it, or install from a folder."
            )
        url = hf_hub_url(source.repository, file.name, revision=source.revision)
        headers = {"Range": f"bytes={stream.tell()}-", "Accept-Encoding": "identity"}
        try:
            with _client() as client, client.stream("GET", url, headers=headers) as response:
                if response.raise_for_status().status_code != httpx2.codes.PARTIAL_CONTENT:
                    stream.seek(stream.truncate(0))
                for block in response.iter_bytes():
                    if stream.write(block) and stream.tell() > file.size:
                        return  # It is not the published file, and may have no end.
                    progress(stream.tell(), file.size)
        except (httpx2.HTTPError, socksio.SOCKSError) as error:
            raise Unreachable(
                f"Could not download the {model.title} ({str(error).partition(chr(10))[0]}). "
                "Check the network and try again: the download will go on from where it stopped."
            ) from error


def _client() -> httpx2.Client:
    try:
        return httpx2.Client(follow_redirects=True, timeout=_PATIENCE)
    except (ValueError, httpx2.InvalidURL) as error:  # Its message would show a proxy's password.
        raise Unreachable(
            "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used. "
            "Its address must begin with http://, https://, socks5:// or socks5h://."
        ) from error
