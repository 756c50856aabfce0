"""Learns from files and folders. A file that cannot be read is named and skipped."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from oracle_desktop.errors import Cancelled, Progress
from oracle_desktop.formats.writing import TRANSCRIPT_SUFFIXES, own_texts
from oracle_desktop.learning.learner import Learner
from oracle_desktop.learning.private_mode import PRIVATE, is_private
from oracle_desktop.storage import log

_BYTES_PER_WORD = 5
_A_TRANSCRIPT = "It may be a transcript of other people. Pick it by name to learn from it."


@dataclass
class Report:
    files: int = 0
    words: int = 0
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    """Each file that was left out, and why."""

    @property
    def summary(self) -> str:
        files = "1 file" if self.files == 1 else f"{self.files:,} files"
        skipped = f", and skipped {len(self.skipped):,}" * bool(self.skipped)
        return f"Learned {self.words:,} words from {files}{skipped}."


def _files_in(paths: Iterable[Path], report: Report) -> Iterator[Path]:
    """Yield each file, and those below each folder that are not hidden."""

    def skip(error: OSError) -> None:
        report.skipped.append((Path(error.filename), f"It cannot be read ({error.strerror})."))

    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        for folder, folders, names in os.walk(path, onerror=skip):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for inner in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                if inner.suffix.lower() in TRANSCRIPT_SUFFIXES:
                    report.skipped.append((inner, _A_TRANSCRIPT))
                else:
                    yield inner


def _size(path: Path) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0


def learn_files(
    learner: Learner, paths: Iterable[Path], progress: Progress, encoding: str | None = None
) -> Report:
    """Learn files and folders. What was learned before a cancel stays learned."""
    report = Report()
    if is_private():
        report.skipped += ((path, PRIVATE) for path in paths)
        return report
    sizes = {path: _size(path) for path in _files_in(paths, report)}
    total, read = sum(sizes.values()), 0

    def advance(within_file: int = 0) -> None:
        # Within a long text, the words learned so far say how far along it is.
        progress(min(total, max(read + within_file, _BYTES_PER_WORD * report.words)), total)

    def texts() -> Iterator[tuple[str, Path]]:
        nonlocal read
        for path, size in sizes.items():
            advance()
            try:
                for text in own_texts(path, lambda done, _: advance(done), encoding):
                    yield text, path
                report.files += 1
            except Cancelled:
                raise
            except Exception as error:  # One bad file must not end the run.
                report.skipped.append((path, log.explain("Reading it", error)))
            read += size

    for words in learner.learn_once(texts()):
        report.words += words
        advance()
    return report
