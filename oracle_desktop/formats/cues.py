"""The timed cues of SRT and WebVTT, read and written by their libraries."""

import html
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from oracle_desktop.errors import OracleError

LINE_END = re.compile(r"\r{1,3}\n|\r|\n")
_ENDLESS_RUN = re.compile(r"(?<!\d)\d{101}|(?<!\s)\s{1001}")
_TIMING = re.compile(r"\d:\d\d[\d:,.]{0,12} *-->|--> *\d+:\d")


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


def read_cues(source: str, name: str, kind: str) -> list[Cue]:
    text = LINE_END.sub("\n", source).lstrip()
    cues = _srt_cues(text, name) if kind == "srt" else _vtt_cues(text, name)
    for cue in cues:
        if times := next(filter(_TIMING.search, cue.text.split("\n")), None):
            raise OracleError(f"{name} has a cue whose times cannot be read: {times[:60]}")
    return cues


def _srt_cues(text: str, name: str) -> list[Cue]:
    import srt

    if _ENDLESS_RUN.search(text):  # The library would take minutes over it.
        raise OracleError(f"{name} has a run of over 100 digits or 1,000 spaces, the limit in SRT.")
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
