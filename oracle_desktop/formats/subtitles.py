"""SRT and WebVTT. A library finds the cues, and their words are then changed in place."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate, pairwise
from typing import NamedTuple

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.changes import Corrected
from oracle_desktop.formats.text import Transcript
from oracle_desktop.storage.documents import Encoding
from oracle_desktop.text.corrections import Cleanup

_MARKUP = re.compile(r"(?!<unk>)(?P<tag></?\w[^<>]*>|\{\\[^{}]*\})|(?P<entity>&#?\w{1,32};)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_NAME_FIRST = re.compile(r"([^\s\d:<>][^:<>.?!]{0,40}): +")
_WORD_TIME = re.compile(r"<\d[\d:]+\.\d+>")
_ARROW = re.compile(r"\d *-[ -] *>|-->")
_TIMING = re.compile(r"\d:\d\d[\d:,.]* *--> *|--> *\d+:\d")
_LINE_END = re.compile(r"\r+\n|\r|\n")
_FLASH = 0.05
"""Seconds. Rolling captions repeat a line in a cue as short as this while they scroll."""


class Cue(NamedTuple):
    start: float
    end: float
    """In seconds."""
    text: str


def write_srt(cues: Iterable[Cue]) -> str:
    import srt

    return str(
        srt.compose(
            srt.Subtitle(None, timedelta(seconds=start), timedelta(seconds=end), text)
            for start, end, text in _fit_to_write(cues)
        )
    )


def write_vtt(cues: Iterable[Cue]) -> str:
    from webvtt import Caption, WebVTT
    from webvtt.models import Timestamp

    def time(seconds: float) -> str:
        return str(Timestamp.from_milliseconds(round(1000 * seconds)))

    captions = [
        Caption(time(start), time(end), html.escape(text, quote=False))
        for start, end, text in _fit_to_write(cues)
    ]
    return str(WebVTT(captions=captions).content)


def _fit_to_write(cues: Iterable[Cue]) -> Iterator[Cue]:
    """A cue must last a while, and an empty line would end it."""
    for start, end, text in cues:
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
            yield Cue(start, max(end, start + 0.001), "\n".join(lines))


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
        text = _LINE_END.sub("\n", source).lstrip()
        cues = _srt_cues(text, name) if kind == "srt" else _vtt_cues(text, name)
        for cue in cues:
            if times := next(filter(_TIMING.search, cue.text.split("\n")), None):
                raise OracleError(f"{name} has a cue whose times cannot be read: {times[:60]}")
        lines_of_cues = list(_find_lines(source, cues))
        _link_rolling_lines(cues, lines_of_cues)
        self._lines = [line for lines in lines_of_cues for line in lines]
        fresh = [line for line in self._lines if not line.repeats]
        places = self.join((line.speaker, line.words) for line in fresh)
        for line, place in zip(fresh, places, strict=True):
            line.place = place

    def rewrite(self, cleanup: Cleanup) -> str:
        corrected, reached = Corrected(self.text, cleanup), 0
        parts: list[str] = []
        for line in self._lines:
            new = self._rewrite_line(line, corrected)
            before = self._source[reached : line.start]
            # An empty line would end the cue, so it goes, with the line end before it.
            parts += (before, new) if new.strip() else (_without_last_line_end(before),)
            reached = line.end
        return "".join(parts) + self._source[reached:]

    def _rewrite_line(self, line: _Line, corrected: Corrected) -> str:
        words, start = line.words, (line.repeats or line).place
        first, last = corrected.span(start, start + len(words.strip()))
        if corrected.text[first:last] == words.strip():
            return self._source[line.start : line.end]
        margin = len(words) - len(words.lstrip())
        ends = accumulate(len(run.words) for run in line.runs[:-1])
        cuts = (corrected.place(min(start + max(end - margin, 0), len(self.text))) for end in ends)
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
    *_, last = _LINE_END.finditer(text)
    return text[: last.start()]


def _srt_cues(text: str, name: str) -> list[Cue]:
    import srt

    try:
        return [
            Cue(cue.start.total_seconds(), cue.end.total_seconds(), cue.content)
            for cue in srt.parse(text)
        ]
    except srt.SRTParseError as error:
        line = text.count("\n", 0, error.expected_start) + 1
        raise OracleError(f"{name} is not valid SRT: line {line} should begin a cue.") from error
    except (OverflowError, ValueError) as error:
        raise OracleError(f"{name} is not valid SRT: a time is out of range.") from error


def _vtt_cues(text: str, name: str) -> list[Cue]:
    import webvtt

    if not text.startswith("WEBVTT"):
        raise OracleError(f"{name} is not valid WebVTT: it does not begin with WEBVTT.")
    parsed = webvtt.from_string(text)
    for issue in parsed.parse_issues:
        if any(line.strip() for line in issue.lines):
            raise OracleError(f"{name} is not valid WebVTT: line {issue.line} should begin a cue.")
    return [
        Cue(cue.start_in_milliseconds / 1000, cue.end_in_milliseconds / 1000, cue.raw_text)
        for cue in parsed.captions
    ]


def _find_lines(source: str, cues: list[Cue]) -> Iterator[list[_Line]]:
    """Yield for each cue those of its lines that have words, with their places in `source`."""
    # Zoom begins every cue with a name. In one or two cues, that could be a sentence's colon.
    names_first = len(cues) > 2 and all(_NAME_FIRST.match(cue.text) for cue in cues)
    cursor = 0
    for cue in cues:
        arrow = _ARROW.search(source, cursor)
        timing_end = arrow and _LINE_END.search(source, arrow.end())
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
            if len(pairs) == count and all(a.words.strip() == b.words.strip() for a, b in pairs):
                repeats += pairs
                scrolls += len(lines) > count or cue.end - cue.start < _FLASH
                break
    timed = any(_WORD_TIME.search(cue.text) or cue.end - cue.start < _FLASH for cue in cues)
    if 3 * scrolls > len(shown) and (timed or scrolls > 1):
        for line, earlier_line in repeats:
            line.repeats = earlier_line.repeats or earlier_line
