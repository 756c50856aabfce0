"""Installs and removes any model that is not bundled."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oracle_desktop.errors import Progress, no_progress
from oracle_desktop.neural.models import Model, ModelError, Source, Status
from oracle_desktop.storage.folders import home, make_private

_STEPS, _DOWNLOAD_STEPS = 1000, 850
"""Progress counts up to the first. The download takes it as far as the second."""


def install(model: Model, folder: Path | None = None, progress: Progress = no_progress) -> bool:
    """Convert the published files in `folder`, or else download them first.

    Return False if a sound copy was already installed. An install that fails or is cancelled
    changes nothing but the part of the download that it keeps for the next try.
    """
    assert model.source, "A bundled model comes with the program."
    if model.status() is Status.INSTALLED:
        return False
    with _changing(model, "install"):
        draft = _workshop(model) / "converted"
        shutil.rmtree(draft, ignore_errors=True)  # A killed install may have left one.
        if folder is None:
            from oracle_desktop.neural.download import download

            folder = download(model, _workshop(model), _part(progress, 0, _DOWNLOAD_STEPS))
            progress = _part(progress, _DOWNLOAD_STEPS, _STEPS)
        try:
            _convert(model.source, folder, make_private(draft), progress)
            model.write_manifest(draft)
            _delete(model.folder)
            draft.rename(model.folder)
        finally:
            _delete(draft)
        _delete(_workshop(model))
    return True


def remove(model: Model) -> None:
    """Delete the model, and any unfinished download of it."""
    with _changing(model, "remove"):
        _delete(model.folder)
        _delete(_workshop(model))


def _convert(source: Source, folder: Path, target: Path, progress: Progress) -> None:
    from safetensors import SafetensorError

    for file in source.files:
        if not (folder / file.name).is_file():
            raise ModelError(f"{folder} does not hold the model: it has no {file.name}.")
    try:
        source.convert(folder, target, progress)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"The model in {folder} is damaged or unfit: {error}") from error


def _workshop(model: Model) -> Path:
    """Return the folder of a download and its conversion, until the model is installed."""
    return home() / "downloads" / model.name


def _part(progress: Progress, first: int, last: int) -> Progress:
    """Return a callback that moves `progress` from step `first` to step `last`."""
    return lambda done, total: progress(first + (last - first) * done // max(total, 1), _STEPS)


def _delete(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


@contextmanager
def _changing(model: Model, verb: str) -> Iterator[None]:
    """Keep other processes from changing the model meanwhile, and word any failure."""
    from filelock import FileLock, Timeout

    try:
        make_private(home())
        make_private(_workshop(model).parent)
        with FileLock(_workshop(model).with_suffix(".lock"), timeout=0):
            yield
    except Timeout as error:
        raise ModelError(f"Another window or command is installing the {model.title}.") from error
    except OSError as error:
        raise ModelError(f"Could not {verb} the {model.title}: {error}") from error
