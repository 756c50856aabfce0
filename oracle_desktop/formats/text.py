"""Plain text, and what every other format has in common with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from oracle_desktop.formats.changes import Corrected
from oracle_desktop.storage.documents import Encoding
from oracle_desktop.text.corrections import Cleanup


class Saved(NamedTuple):
    data: bytes
    losses: list[str]
    """What could not be kept, in sentences for the user."""


@dataclass
class Content:
    """The words of a file, and the way to put corrections of them back."""

    text: str = ""
    encoding: Encoding = field(default_factory=Encoding)
    confidences: list[tuple[int, float]] = field(default_factory=list)
    """Where a word begins in `text`, and how sure its recogniser was."""

    def plain(self, cleanup: Cleanup) -> str:
        """Return the corrected words alone."""
        return cleanup.text

    def rewrite(self, cleanup: Cleanup) -> str:
        """Return the corrected file, or its words if it is not a text file."""
        return cleanup.text

    def corrected(self, cleanup: Cleanup) -> Saved:
        """Return the corrected file as it is stored."""
        return Saved(self.encoding.encode(self.rewrite(cleanup)), [])


@dataclass
class Transcript(Content):
    """Speech. `text` has a turn a line, without the speakers' names, which are never corrected."""

    speakers: list[tuple[int, str]] = field(default_factory=list)
    """Where each turn begins in `text`, and who speaks. A name may be empty."""

    def join(self, pieces: Iterable[tuple[str, str]], *, spaced: bool = True) -> list[int]:
        """Make `text` from pairs of a speaker and words. Return where each piece begins in it."""
        parts, starts, length = [], [], 0
        for speaker, words in pieces:
            if words.strip():
                if not self.speakers or speaker != self.speakers[-1][1]:
                    gap = "\n"
                    self.speakers.append((length + bool(length), speaker))
                else:
                    gap = " " if spaced or words[0].isspace() else ""
                parts.append(gap * bool(length) + words.strip())
                length += len(parts[-1])
            starts.append(length - len(words.strip()))
        self.text = "".join(parts)
        return starts

    def plain(self, cleanup: Cleanup) -> str:
        if not any(name for _, name in self.speakers):
            return cleanup.text
        corrected = Corrected(self.text, cleanup)
        ends = [start for start, _ in self.speakers[1:]] + [len(self.text)]
        turns = [
            (name, words)
            for (start, name), end in zip(self.speakers, ends, strict=True)
            if (words := corrected.part(start, end))
        ]
        return "\n".join(
            f"{name}: " * bool(name) + " ".join(words for _, words in same)
            for name, same in groupby(turns, itemgetter(0))
        )
