"""What the commands share: input, output, progress, and an `Oracle` set up as the user has it."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oracle_desktop import Oracle
from oracle_desktop.errors import Progress
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage import documents, profiles
from oracle_desktop.storage.settings import load_settings


def warn(message: str) -> None:
    if sys.stderr is None:  # Windows gives a windowed program no console.
        _show_box(message)
    else:
        print(f"oracle-desktop: {message}", file=sys.stderr)


def _show_box(message: str) -> None:
    """Use the system's own message box, since it may be Qt that failed to load."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Oracle Desktop", 0)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def label(name: str) -> str:
    return "Standard input" if name == "-" else name


def read_input(name: str) -> tuple[str, documents.Encoding]:
    if name != "-":
        return documents.read_text(Path(name))
    data = sys.stdin.buffer.read(documents.LARGEST_FILE + 1)
    documents.check_size(len(data), label(name))
    return documents.decode(data, label(name))


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Show progress on standard error, once a job has lasted a second."""
    from tqdm import tqdm

    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    pause = 0.1 if sys.stderr.isatty() else 5
    with tqdm(
        desc=title, total=1, delay=1, mininterval=pause, leave=False, bar_format=shape
    ) as bar:
        yield lambda done, total: bar.update(done / max(total, 1) - bar.n) and None


@contextmanager
def open_oracle(arguments: Namespace, profile: str | None = None) -> Iterator[Oracle]:
    """Follow the window's settings wherever `arguments` are silent."""
    settings, trouble = load_settings()
    if trouble:
        warn(trouble)
    context = arguments.context_model
    with Oracle(
        profile or profiles.folder_of(arguments.profile or settings.profile),
        settings.context_model and CONTEXT_MODEL.is_installed() if context is None else context,
        database=arguments.database or settings.database,
        filter_offensive=settings.filter_offensive and not arguments.offensive,
        spelling=arguments.spelling or settings.spelling,
    ) as oracle:
        try:
            yield oracle
        finally:
            for notice in oracle.take_notices():
                warn(notice)
