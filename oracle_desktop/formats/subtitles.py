"""The words of SRT and WebVTT files, which are changed in place between their times and tags."""

import html
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from oracle_desktop.formats.changes import Corrected, shared_ends
from oracle_desktop.formats.cues import LINE_END, Cue, read_cues
from oracle_desktop.formats.text import Transcript
from oracle_desktop.storage.documents import Encoding
from oracle_desktop.text.corrections import Cleanup, Correction, apply

_MARKUP = re.compile(r"(?!<unk>)(?P<tag></?\w[^<>]*>|\{\\[^{}]*\})|(?P<entity>&#?\w{1,32};)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_NAME_FIRST = re.compile(r"([^\s\d:<>][^:<>.?!]{0,40}): +")
_WORD_TIME = re.compile(r"<\d[\d:]+\.\d+>")
_ARROW = re.compile(r"\d *-[ -] *>|-->")
_FLASH = 0.05
"""Seconds. Rolling captions repeat a line in a cue as short as this while they scroll."""


class _Run(NamedTuple):
    """Words between tags, or one character reference: its place in the file, and what it says."""

    start: int
    end: int
    words: str


@dataclass
class _Line:
    start: int
    end: int
    speaker: str
    runs: list[_Run]
    repeats: "_Line | None" = None
    """The line that first showed these words, in rolling captions."""
    place: int = 0
    """Where its words begin in the transcript's text."""

    @property
    def words(self) -> str:
        return "".join(run.words for run in self.runs)


class Subtitles(Transcript):
    def __init__(self, source: str, encoding: Encoding, name: str, kind: str) -> None:
        super().__init__(encoding=encoding)
        self._source, self._escapes = source, kind == "vtt"
        cues = read_cues(source, name, kind)
        lines_of_cues = list(_find_lines(source, cues))
        _link_rolling_lines(cues, lines_of_cues)
        self._lines = [line for lines in lines_of_cues for line in lines]
        fresh = [line for line in self._lines if not line.repeats]
        places = self.join((line.speaker, line.words) for line in fresh)
        for line, place in zip(fresh, places, strict=True):
            line.place = place

    def rewrite(self, cleanup: Cleanup) -> str:
        return self._rewrite(self._lines, Corrected(self.text, cleanup), 0, (0, len(self._source)))

    def in_source(self, corrections: Iterable[Correction]) -> list[Correction]:
        """Turn corrections of `text` into corrections of the file, which an editor shows whole."""
        fresh = [line for line in self._lines if not line.repeats]
        starts, copies = [line.place for line in fresh], defaultdict(list)
        for line in self._lines:
            copies[(line.repeats or line).place].append([line])
        moved = []
        for found in corrections:
            first, last = (bisect_right(starts, place) for place in (found.start, found.end))
            lines = fresh[first - 1 : last]
            for group in copies[lines[0].place] if len(lines) == 1 else [lines]:
                moved.append(self._in_lines(found, group))
        kept: list[Correction] = []
        for found in sorted(moved, key=attrgetter("start")):
            if found.alternatives and not (kept and found.start < kept[-1].end):
                kept.append(found)
        return kept

    def _in_lines(self, found: Correction, lines: list[_Line]) -> Correction:
        offset, last = (lines[0].repeats or lines[0]).place, lines[-1].repeats or lines[-1]
        words = self.text[offset : last.place + len(last.words.strip())]
        # An emptied line takes the line end before it along.
        start, end = self._source.rfind("\n", 0, lines[0].start), lines[-1].end
        versions = []
        for new in found.alternatives:
            one = Correction(
                found.start - offset, found.end - offset, found.original, [new], 1, True
            )
            corrected = Corrected(words, Cleanup(apply(words, [one]), [one]))
            versions.append(self._rewrite(lines, corrected, offset, (start, end)))
        old = self._source[start:end]
        versions = [version for version in dict.fromkeys(versions) if version != old]
        head, tail = shared_ends(old, versions)
        return replace(
            found,
            start=start + head,
            end=end - tail,
            original=old[head : len(old) - tail],
            alternatives=[version[head : len(version) - tail] for version in versions],
        )

    def _rewrite(
        self, lines: list[_Line], corrected: Corrected, offset: int, span: tuple[int, int]
    ) -> str:
        """Return `span` of the file, corrected. `corrected` begins at `offset` in the text."""
        reached, end = span
        parts: list[str] = []
        for line in lines:
            new = self._rewrite_line(line, corrected, (line.repeats or line).place - offset)
            before = self._source[reached : line.start]
            # An empty line would end the cue, so it goes, with the line end before it.
            parts += (before, new) if new.strip() else (_without_last_line_end(before),)
            reached = line.end
        return "".join(parts) + self._source[reached:end]

    def _rewrite_line(self, line: _Line, corrected: Corrected, start: int) -> str:
        words = line.words
        first, last = corrected.span(start, start + len(words.strip()))
        if corrected.text[first:last] == words.strip():
            return self._source[line.start : line.end]
        margin = len(words) - len(words.lstrip())
        ends = accumulate(len(run.words) for run in line.runs[:-1])
        cuts = (corrected.place(start + max(end - margin, 0)) for end in ends)
        bounds = [first, *(min(max(cut, first), last) for cut in cuts), last]
        parts, reached = [], line.start
        for run, (left, right) in zip(line.runs, pairwise(bounds), strict=True):
            new = re.sub(r"[\r\n]+", " ", corrected.text[left:right])
            if new != run.words:
                parts.append(self._source[reached : run.start])
                parts.append(html.escape(new, quote=False) if self._escapes else new)
                reached = run.end
        return "".join(parts) + self._source[reached : line.end]


def _without_last_line_end(text: str) -> str:
    *_, last = LINE_END.finditer(text)
    return text[: last.start()]


def _find_lines(source: str, cues: list[Cue]) -> Iterator[list[_Line]]:
    """Yield for each cue those of its lines that have words, with their places in `source`."""
    # Zoom begins every cue with a name. In one or two cues, that could be a sentence's colon.
    names_first = len(cues) > 2 and all(_NAME_FIRST.match(cue.text) for cue in cues)
    cursor = 0
    for cue in cues:
        arrow = _ARROW.search(source, cursor)
        timing_end = arrow and LINE_END.search(source, arrow.end())
        cursor = timing_end.end() if timing_end else len(source)
        lines: list[_Line] = []
        speaker = ""
        for raw in filter(None, map(str.strip, cue.text.split("\n"))):
            start = first_word = source.index(raw, cursor)
            cursor = start + len(raw)
            if voice := _VOICE.search(raw):
                speaker = html.unescape(voice[1]).strip()
            elif names_first and not speaker and (named := _NAME_FIRST.match(raw)):
                speaker, first_word = named[1], start + named.end()
            line = _Line(start, cursor, speaker, list(_runs(source, first_word, cursor)))
            if line.words.strip():
                lines.append(line)
        yield lines


def _runs(source: str, start: int, end: int) -> Iterator[_Run]:
    for markup in _MARKUP.finditer(source, start, end):
        if start < markup.start():
            yield _Run(start, markup.start(), source[start : markup.start()])
        if markup["entity"]:
            yield _Run(*markup.span(), html.unescape(markup[0]))
        start = markup.end()
    if start < end:
        yield _Run(start, end, source[start:end])


def _link_rolling_lines(cues: list[Cue], lines_of_cues: list[list[_Line]]) -> None:
    """Rolling captions show each line again as it scrolls up. Elsewhere, it was said twice."""
    repeats: list[tuple[_Line, _Line]] = []
    scrolls = 0
    shown = [(cue, lines) for cue, lines in zip(cues, lines_of_cues, strict=True) if lines]
    for (_, earlier), (cue, lines) in pairwise(shown):
        for count in (2, 1):
            pairs = list(zip(lines, earlier[-count:], strict=False))
            if len(pairs) == count and all(a.words.split() == b.words.split() for a, b in pairs):
                repeats += pairs
                scrolls += len(lines) > count or cue.end - cue.start < _FLASH
                break
    timed = any(_WORD_TIME.search(cue.text) or cue.end - cue.start < _FLASH for cue in cues)
    if 3 * scrolls > len(shown) and (timed or scrolls > 1):
        for line, earlier_line in repeats:
            line.repeats = earlier_line.repeats or earlier_line
