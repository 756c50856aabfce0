"""Reads what recognisers write, and writes it back corrected with everything else as it was."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from oracle_desktop.errors import OracleError
from oracle_desktop.text.corrections import Cleanup

FORMATS = ("text", "json", "srt", "vtt")
_OPENINGS = {
    "json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    "srt": re.compile(r"\s*\d+\s+\d+:\d+:\d+[,.]\d+\s*-->"),
    "vtt": re.compile(r"\s*WEBVTT"),
}
_BETWEEN_TAGS = re.compile(r"<(?!unk>)[^<>]*>|\{\\[^{}]*\}|((?:<unk>|[^<{])+|[<{])")


def read_transcript(source: str, name: str, kind: str | None = None) -> "Transcript":
    """Read `source` as `kind`, or else as its file name or its first line says."""
    suffix = PurePath(name).suffix.lower()[1:]
    opens_as = next((kind for kind, opening in _OPENINGS.items() if opening.match(source)), None)
    kind = kind or opens_as or (suffix if suffix in FORMATS else "text")
    if kind == "text":
        return Transcript(source)
    return Recognised(source, name) if kind == "json" else Subtitles(source, name, kind)


@dataclass
class Transcript:
    """Plain text, and the base of the other formats."""

    text: str = ""
    confidences: list[tuple[int, float]] = field(default_factory=list)

    def write(self, cleanup: Cleanup) -> str:
        """Return the file's content with the applied corrections of `text` made."""
        return cleanup.text


class _Rewriter:
    """Corrects any part of a text. A correction goes to the part in which its first letter lies."""

    def __init__(self, text: str, cleanup: Cleanup) -> None:
        self._text = text
        self._applied = [correction for correction in cleanup.corrections if correction.applied]
        self._ends = [correction.end for correction in self._applied]

    def part(self, start: int, end: int) -> str:
        result, place = "", start
        for index in range(bisect_right(self._ends, start), len(self._applied)):
            change = self._applied[index]
            if change.start >= end:
                break
            result += self._text[place : change.start]
            if start <= change.end - len(change.original.lstrip()) < end:
                result += change.alternatives[0]
            place = change.end
        return result + self._text[place:end]


class Subtitles(Transcript):
    """SRT or WebVTT. A library finds the cues, and their words are then changed in place."""

    def __init__(self, source: str, name: str, kind: str) -> None:
        self._source = source
        self._runs: list[tuple[int, int, int]] = []
        """Each stretch between tags: its place in the source, its place in `text`, its length."""
        rolling = bool(re.search(r"<\d[\d:]+\.\d+>", source))  # Such captions repeat each line.
        lines: list[str] = []
        cursor = length = 0
        for cue in _cues(source, name, kind):
            cursor = source.index("-->", cursor) + 3
            for line in filter(None, map(str.strip, cue.split("\n"))):
                cursor = source.index(line, cursor)
                runs = [run for run in _BETWEEN_TAGS.finditer(line) if run[1]]
                words = "".join(run[1] for run in runs)
                if not (rolling and lines[-1:] == [words]):
                    lines.append(words)
                    length += len(words) + 1
                place = length - len(words) - 1
                for run in runs:
                    self._runs.append((cursor + run.start(), place, len(run[1])))
                    place += len(run[1])
                cursor += len(line)
        super().__init__(" ".join(lines))

    def write(self, cleanup: Cleanup) -> str:
        rewriter, source, reached = _Rewriter(self.text, cleanup), self._source, 0
        parts: list[str] = []
        for start, place, length in self._runs:
            new = re.sub(r"[\r\n]+", " ", rewriter.part(place, place + length))
            end = start + length
            if not new.strip() and source[start - 1] in "\r\n":
                new = "\u200b"  # An empty line would end the cue.
            parts += source[reached:start], new
            reached = end
        return "".join(parts) + source[reached:]


def _cues(source: str, name: str, kind: str) -> list[str]:
    import srt
    import webvtt

    text = re.sub(r"\r+\n|\r", "\n", source).lstrip()
    try:
        if kind == "srt":
            cues = [cue.content for cue in srt.parse(text)]
        else:
            cues = [cue.raw_text for cue in webvtt.from_string(text, strict=True).captions]
    except srt.SRTParseError as error:
        line = text.count("\n", 0, error.expected_start) + 1
        raise OracleError(f"{name} is not valid SRT: line {line} should begin a cue.") from error
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        cause = error if text.startswith("WEBVTT") else "it does not begin with WEBVTT"
        raise OracleError(f"{name} is not valid WebVTT: {cause}.") from error
    for cue in cues:
        if broken := re.search(r".*\d *--> *\d.*", cue):
            raise OracleError(f"{name} has a cue whose times cannot be read: {broken[0][:60]}")
    return cues


class Recognised(Transcript):
    """Whisper's JSON, or Vosk's: one result, a list of them, or one after another."""

    def __init__(self, source: str, name: str) -> None:
        super().__init__()
        self._source = source
        self._segments: list[tuple[dict[str, Any], int, int]] = []
        self._words: list[tuple[dict[str, Any], str, int, int]] = []
        try:
            self._documents = list(_json_values(source))
            self._read()
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise OracleError(f"{name} is not valid JSON: {cause}.") from error
        except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
            cause = (
                f"a segment or word has no {error}" if isinstance(error, KeyError) else str(error)
            )
            raise OracleError(f"{name} is not Whisper or Vosk JSON: {cause}.") from error

    def _results(self) -> list[dict[str, Any]]:
        results = [r for d in self._documents for r in (d if isinstance(d, list) else [d])]
        if not results or not all(isinstance(result, dict) for result in results):
            raise ValueError('it should hold objects with "text" or "segments"')
        return [result for result in results if "partial" not in result]

    def _read(self) -> None:
        texts, length = [], 0
        for result in self._results():
            parts = (
                result.get("segments")
                or result.get("transcription")
                or result.get("alternatives", [result])[:1]
            )
            for segment in parts:
                if not isinstance(segment["text"], str):
                    raise ValueError('"text" should be a string')
                text = segment["text"].strip()
                self._segments.append((segment, length, length + len(text)))
                self._read_words(segment.get("words") or segment.get("result") or [], text, length)
                if text:
                    texts.append(text)
                    length += len(text) + 1
        self.text = " ".join(texts)

    def _read_words(self, words: list[dict[str, Any]], text: str, offset: int) -> None:
        cursor = 0
        for word in words:
            key = "text" if "text" in word else "word"
            start = text.find(word[key].strip(), cursor, cursor + len(word[key]) + 20)
            if start >= 0:
                cursor = start + len(word[key].strip())
                self._words.append((word, key, offset + start, offset + cursor))
                names = ("probability", "confidence", "conf", "score")
                sure = next((word[name] for name in names if word.get(name) is not None), 0.88)
                self.confidences.append((offset + start, float(sure)))

    def write(self, cleanup: Cleanup) -> str:
        if cleanup.text == self.text:
            return self._source
        rewriter = _Rewriter(self.text, cleanup)
        texts = [(segment, "text", start, end) for segment, start, end in self._segments]
        for holder, key, start, end in (*texts, *self._words):
            old = holder[key]
            holder[key] = old.replace(old.strip(), rewriter.part(start, end), 1)
        for result in self._results():
            if "text" in result and result.get("segments"):
                whole = " ".join(
                    filter(None, (part["text"].strip() for part in result["segments"]))
                )
                result["text"] = " " * result["text"].startswith(" ") + whole
        indent = re.search(r'\n([ \t]+)["{]', self._source)
        return "".join(
            json.dumps(document, ensure_ascii=self._source.isascii(), indent=indent and indent[1])
            + "\n"
            for document in self._documents
        )


def _json_values(source: str) -> Iterator[Any]:
    decoder, place = json.JSONDecoder(), 0
    content = re.compile(r"\S")
    while start := content.search(source, place):
        value, place = decoder.raw_decode(source, start.start())
        yield value
