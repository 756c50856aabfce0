"""The JSON of speech recognisers: Whisper and its ports, Vosk, and others of the same shape.

Such a file holds its words several times: whole, by segment, by word and by token. The segments
make the text, and every other copy is found in it. Corrections then replace single strings in the
file, so all copies agree and no other byte changes.
"""

import codecs
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.changes import Corrected
from oracle_desktop.formats.text import Transcript
from oracle_desktop.storage.documents import DoubtfulEncoding, Encoding
from oracle_desktop.text.corrections import Cleanup

_SEGMENTS = ("segments", "transcription", "chunks", "utterances")
_WORDS = ("words", "word_segments", "result", "terms", "tokens")
_WORD_TEXTS = ("text", "word")
_CONFIDENCES = ("probability", "confidence", "conf", "score", "p")
_USUAL_CONFIDENCE = 0.88
_SLACK = 20
"""Characters of the text, such as marks, that a list of words may leave out between two words."""
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_NOT_SPACE = re.compile(r"\S+")
_VALUE_START = re.compile(r"\S")
_STRAY_BYTE = re.compile("[\ud800-\udfff]")

Json = dict[str, Any]


class _String(str):
    """A string of the file, which knows how many come before it there."""

    __slots__ = ("number",)
    number: int


@dataclass(slots=True)
class _Copy:
    """Some of the words, as one string has them, or several that part a character between them."""

    strings: list[_String]
    value: str
    confidence: float | None = None
    found: list[tuple[int, int, int]] = field(default_factory=list)
    """The start and end of each stretch of `value` that the text has, and its start there."""

    def rewrite(self, corrected: Corrected) -> str:
        parts, reached = [], 0
        for start, end, place in self.found:
            new = corrected.part(place, place + end - start)
            parts.append(self.value[reached:start] + new if new else "")
            reached = end
        new = "".join(parts) + self.value[reached:]
        return new if self.value[:1].isspace() else new.lstrip()


class Recognised(Transcript):
    """One result, a list of them, or one after another."""

    def __init__(self, source: str, encoding: Encoding, name: str) -> None:
        super().__init__(encoding=encoding)
        self._source = source
        self._copies: list[_Copy] = []
        try:
            self._read(_results(source))
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise OracleError(f"{name} is not valid JSON: {cause}.") from error
        except RecursionError as error:
            raise OracleError(f"{name} is nested too deeply to be a transcript.") from error
        except ValueError as error:
            raise OracleError(f"{name} is not Whisper or Vosk JSON: {error}.") from error
        if _STRAY_BYTE.search(self.text):
            raise DoubtfulEncoding(f"{name} is not valid UTF-8, the encoding of JSON.")

    def _read(self, results: list[Json]) -> None:
        segments_of_results = [_segments(result) for result in results]
        is_cpp = any("transcription" in result for result in results)
        starts = self._make_text(list(itertools.chain(*segments_of_results)), is_cpp)
        for result, segments in zip(results, segments_of_results, strict=True):
            for segment in segments:
                self._find_words(segment, starts[segment["text"].number])
            if segments and segments[0] is not result:
                self._find_whole_copies(result, starts[segments[0]["text"].number])
        self.confidences = _word_confidences(self.text, self._copies)

    def _make_text(self, segments: list[Json], is_cpp: bool) -> dict[int, int]:
        """Join the segments. Return where each begins in the text, by its string's number."""
        speakers = {segment["text"].number: _speaker(segment) for segment in segments}
        copies = list(_copies((segment["text"], None) for segment in segments))
        # whisper.cpp can end a segment inside a word, so there only its own spaces part words.
        spaced = not (is_cpp and any(copy.value.startswith(" ") for copy in copies))
        pieces = ((speakers[copy.strings[0].number], copy.value) for copy in copies)
        starts: dict[int, int] = {}
        for copy, start in zip(copies, self.join(pieces, spaced=spaced), strict=True):
            self._find([copy], start)
            starts |= {string.number: start for string in copy.strings}
        return starts

    def _find_whole_copies(self, result: Json, start: int) -> None:
        """Find the copies that cover all the segments of `result`."""
        if isinstance(result.get("text"), str):
            self._find(_copies([(result["text"], None)]), start)
        self._find_words(result, start)
        turns = _objects(result.get("monologues"))
        terms = [term for turn in turns for term in _objects(turn.get("terms"))]
        self._find_words({"terms": terms}, start)

    def _find_words(self, holder: Json, start: int) -> None:
        for words in map(holder.get, _WORDS):
            timed = [
                (word[key], _confidence(word))
                for word in _objects(words)
                for key in _WORD_TEXTS
                if isinstance(word.get(key), str)
            ]
            self._find(_copies(timed), start)

    def _find(self, copies: Iterable[_Copy], cursor: int) -> None:
        """Find `copies` one after another in the text. What the text lacks stays as it is."""
        slack = _SLACK
        for copy in copies:
            whole, margin = copy.value.strip(), len(copy.value) - len(copy.value.lstrip())
            if whole and self.text.find(whole, cursor, cursor + len(whole) + 1) >= 0:
                stretches = [(margin, margin + len(whole))]
            else:
                stretches = [word.span() for word in _NOT_SPACE.finditer(copy.value)]
            for start, end in stretches:
                place = self.text.find(copy.value[start:end], cursor, cursor + slack + end - start)
                if place == cursor or (place > cursor and not self.text[place - 1].isalnum()):
                    copy.found.append((start, end, place))
                    cursor, slack = place + end - start, _SLACK
                else:
                    slack = min(slack + end - start + 1, 50 * _SLACK)
            self._copies.append(copy)

    def rewrite(self, cleanup: Cleanup) -> str:
        corrected = Corrected(self.text, cleanup)
        changed: dict[int, str] = {}
        for copy in self._copies:
            if (new := copy.rewrite(corrected)) != copy.value:
                changed |= {string.number: "" for string in copy.strings}
                changed[copy.strings[0].number] = new
        numbers = itertools.count()
        only_ascii = self._source.isascii()

        def replace(string: re.Match[str]) -> str:
            new = changed.get(next(numbers))
            return string[0] if new is None else json.dumps(new, ensure_ascii=only_ascii)

        return _STRING.sub(replace, self._source)


def _results(source: str) -> list[Json]:
    """Parse every value in `source`, and number its strings in the order of the file."""
    count = 0

    def numbered(value: Any) -> Any:
        nonlocal count
        if isinstance(value, str):
            string = _String(value)
            string.number, count = count, count + 1
            return string
        if isinstance(value, tuple):
            members = {}
            for key, inner in value:
                count += 1
                members[key] = numbered(inner)
            return members
        return [numbered(inner) for inner in value] if isinstance(value, list) else value

    decoder, place = json.JSONDecoder(object_pairs_hook=tuple), 0
    results: list[Any] = []
    while start := _VALUE_START.search(source, place):
        value, place = decoder.raw_decode(source, start.start())
        results += numbered(value) if isinstance(value, list) else [numbered(value)]
    if not results or not all(isinstance(result, dict) for result in results):
        raise ValueError('it should hold objects with "text" or "segments"')
    return [result for result in results if "partial" not in result]


def _segments(result: Json) -> list[Json]:
    """Return the objects whose "text" strings, one after another, are all that was said."""
    text = result.get("text")
    lists = [result[key] for key in _SEGMENTS if isinstance(result.get(key), list)]
    if "text" in result and not isinstance(text, str | list):
        raise ValueError('"text" should be a string')
    if any(lists):
        segments = next(filter(None, lists))
    elif isinstance(result.get("alternatives"), list):
        segments = result["alternatives"][:1]
    elif isinstance(text, list):
        segments = [{"text": part} for part in text]
    else:
        segments = [] if lists and text is None else [result]
    for segment in segments:
        if not isinstance(segment, dict) or "text" not in segment:
            raise ValueError("a segment has no 'text'")
        if not isinstance(segment["text"], str):
            raise ValueError('"text" should be a string')
    return list(segments)


def _objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _speaker(segment: Json) -> str:
    speaker = segment.get("speaker")
    return str(speaker) if isinstance(speaker, str | int) else ""


def _confidence(word: Json) -> float:
    values = (word.get(name) for name in _CONFIDENCES)
    sound = (value for value in values if isinstance(value, int | float) and 0 <= value <= 1)
    return float(next(sound, _USUAL_CONFIDENCE))


def _copies(strings: Iterable[tuple[_String, float | None]]) -> Iterator[_Copy]:
    """Take strings together where whisper.cpp has parted one character between them."""
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    copy = _Copy([], "")
    for string, confidence in strings:
        copy.strings.append(string)
        copy.value += decoder.decode(string.encode("utf-8", "surrogateescape"))
        copy.confidence = confidence
        if not decoder.getstate()[0]:
            yield copy
            copy = _Copy([], "")
    if copy.strings:
        copy.value += decoder.decode(b"", final=True)
        yield copy


def _word_confidences(text: str, copies: list[_Copy]) -> list[tuple[int, float]]:
    """A word is as sure as the least sure of its tokens."""
    pieces = sorted(
        (place, place + end - start, copy.confidence)
        for copy in copies
        if copy.confidence is not None
        for start, end, place in copy.found
    )
    words: list[tuple[int, float]] = []
    reached = -1
    for start, end, confidence in pieces:
        if not any(map(str.isalnum, text[start:end])):
            continue
        if start <= reached:
            words[-1] = words[-1][0], min(words[-1][1], confidence)
        else:
            words.append((start, confidence))
        reached = max(reached, end)
    return words
