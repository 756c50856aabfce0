"""Decides what is not English prose: code, addresses, and sentences in another language.

Suggestions, underlines, cleanup and learning all ask here, so that they agree. Blocks of code are
found by a CommonMark parser, with one difference: an indented paragraph that reads like a sentence
is prose, since that is how many people lay out a letter.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from oracle_desktop.text.language import foreign_sentences

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Kind(Enum):
    CODE = "code"
    ADDRESS = "address"
    """A link, a mail address, a path, a tag or an identifier."""
    FOREIGN = "foreign"


class Stretch(NamedTuple):
    start: int
    end: int
    kind: Kind


_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_TILDE_RULE = re.compile(r"(?<![^\r\n])~{5,}(?=[ \t]*(?![^\r\n]))")
"""A row of tildes divides a letter far more often than it opens a fence."""
_INDENTED = re.compile(r"(?<![^\r\n])(?: {4}| {0,3}\t)[ \t]*+([^\r\n]+)")
_CODE_MARK = re.compile(
    r"[{}]|\w\([^(]*\)[;:]?$|[\w\])] ?[-+=!<>]?= ?\S|\w_\w|^[$#>] |^//| --?[a-z]"
)
_SENTENCE_MARK = re.compile(r"\w[.,?!](?: |$)")
_LONGEST_COMMAND = 7
"""In words. A longer line in lower case is more likely to be dictation."""
_INLINE_CODE = re.compile(r"(?<![`\w])(`{1,3})(?!`)[^\r\n]{1,300}?(?<!`)\1(?!`)")
_OPEN_INLINE_CODE = re.compile(r"(?<![`\w])`+(?:[^`\s][^`]*)?\Z")
_TAG = re.compile(
    r"</?(?!(?i:unk|inaudible|unclear|unintelligible|indistinct)\b)[A-Za-z][^<>\n]{0,200}>"
)
_ADDRESS_MARK = re.compile(
    r"""@(?=\w)|@(?<=\w@)|://|\\(?=\w)|\#(?=[A-Za-z])|_(?<=[^\W_]_)_*[^\W_]|=(?<=\w=)\S
    |\.(?:(?<=[^\W_]{2}\.)[a-z]{2}|(?<=\w\.)(?:com|org|net)\b|(?<=\bwww\.))
    |/(?:(?<![^\s~.(\"]/)[A-Za-z.]|\w+/\w+/)""",
    re.VERBOSE,
)
"""What only an address has. Each branch opens with its mark, which makes the search quick."""
_LONGEST_ADDRESS = 2000
_RUN = re.compile(rf"\S{{0,{_LONGEST_ADDRESS}}}")
_OPENERS, _CLOSERS = "([“‘\"'", ".,;:!?)]”’\"'"
_CARET_REACH, _PARSED_ABOVE = 400, 2000
"""Characters that are looked at: of the caret's line, and of the lines above but for fences."""
_FENCE = re.compile(r"(?<![^\r\n]) {0,3}(`{3,}(?![^\r\n]*`)|~{3,})([^\r\n]*)")


def not_prose(text: str) -> list[Stretch]:
    """Return what is not prose in a whole text, in order and without overlaps."""
    found = [Stretch(*span, Kind.CODE) for span in code_blocks(text)]
    text = blanked(text, found)
    inline = [Stretch(*span, Kind.CODE) for span in inline_code(text)]
    inline += (Stretch(*match.span(), Kind.ADDRESS) for match in _TAG.finditer(text))
    inline = _disjoint(inline)
    text = blanked(text, inline)
    addresses = [Stretch(*span, Kind.ADDRESS) for span in _addresses(text)]
    foreign = [Stretch(*span, Kind.FOREIGN) for span in foreign_sentences(blanked(text, addresses))]
    return _disjoint(found + inline + addresses + foreign)


def prose_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each stretch of prose."""
    edges = [0, *(edge for stretch in not_prose(text) for edge in stretch[:2]), len(text)]
    return [span for span in zip(edges[::2], edges[1::2], strict=True) if span[0] < span[1]]


def kind_at_end(text: str) -> Kind | None:
    """Say what a caret at the end of `text` is in, or None for prose. It suits every key."""
    line_start = max(text.rfind("\n"), text.rfind("\r")) + 1
    line = text[max(line_start, len(text) - _CARET_REACH) :]
    # The answer for the lines above is kept, so this line is reduced to one of a few stand-ins.
    opening = text[line_start : line_start + _CARET_REACH]
    indent = opening[: len(opening) - len(opening.lstrip(" \t"))]
    if _ends_in_a_block(text[:line_start], indent + ("x" if _looks_like_code(opening) else "X")):
        return Kind.CODE
    if "`" in line and _OPEN_INLINE_CODE.search(_INLINE_CODE.sub(" ", line)):
        return Kind.CODE
    if line[-1:].strip() and _ADDRESS_MARK.search(line.rsplit(None, 1)[-1]):
        return Kind.ADDRESS
    foreign = foreign_sentences(line)
    return Kind.FOREIGN if foreign and foreign[-1][1] == len(line) else None


def open_fence(above: str) -> str:
    """Return the line that opens the fenced block in which the lines `above` end, or else "".

    Put it before the part of a document that follows, and that part can be judged alone.
    """
    opening = ""
    if "```" in above or "~~~" in above:
        for fence, rest in _FENCE.findall(_TILDE_RULE.sub("", above)):
            if not opening:
                opening = fence
            elif fence.startswith(opening) and not rest.strip():
                opening = ""
    return opening and opening + "\n"


def inline_code(text: str) -> list[tuple[int, int]]:
    """Return the spans between backticks, with the backticks."""
    return [match.span() for match in _INLINE_CODE.finditer(text)]


def touches(stretches: Sequence[Stretch], start: int, end: int) -> bool:
    """Say whether any of the ordered `stretches` has a character from `start` to `end`."""
    return bool(within(stretches, start, end))


def within(stretches: Sequence[Stretch], start: int, end: int) -> list[Stretch]:
    """Return the ordered `stretches` that reach into a part of a text, counted from its start."""
    found = []
    for index in range(bisect_right(stretches, start, key=lambda one: one.end), len(stretches)):
        first, last, kind = stretches[index]
        if first >= end:
            break
        found.append(Stretch(max(first, start) - start, min(last, end) - start, kind))
    return found


def blanked(text: str, stretches: Sequence[Stretch]) -> str:
    """Return `text` with spaces for the ordered `stretches`, so that every place stays the same."""
    parts, reached = [], 0
    for start, end, _ in stretches:
        parts += [text[reached:start], " " * (end - start)]
        reached = end
    return "".join(parts) + text[reached:]


def _disjoint(stretches: list[Stretch]) -> list[Stretch]:
    """Sort by place, and cut from each stretch what an earlier one covers."""
    kept: list[Stretch] = []
    for stretch in sorted(stretches, key=lambda one: (one.start, -one.end)):
        reached = kept[-1].end if kept else 0
        if stretch.end > reached:
            kept.append(stretch._replace(start=max(stretch.start, reached)))
    return kept


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    """Widen each mark of an address to the spaces around it, less the sentence's own marks."""
    reached = 0
    while mark := _ADDRESS_MARK.search(text, reached):
        before = text[max(reached, mark.start() - _LONGEST_ADDRESS) : mark.start()]
        head = before.rsplit(None, 1)[-1].lstrip(_OPENERS) if before[-1:].strip() else ""
        tail = _RUN.match(text, mark.start())
        assert tail
        yield mark.start() - len(head), mark.start() + max(len(tail[0].rstrip(_CLOSERS)), 1)
        reached = tail.end()


def _looks_like_code(line: str) -> bool:
    """Say whether a line, were it indented, would be code and not a paragraph of a letter."""
    line = line[:_CARET_REACH].strip()
    if line[:1].isupper() and _SENTENCE_MARK.search(line):
        return False
    command = line[:1].islower() and len(line.split()) <= _LONGEST_COMMAND
    return bool(_CODE_MARK.search(line)) or (command and not _SENTENCE_MARK.search(line))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference"])


def code_blocks(text: str) -> list[tuple[int, int]]:
    """Return the spans of fenced and indented code. Most texts have no need of the parser."""
    indented = "    " in text or "\t" in text
    if not (
        "```" in text
        or "~~~" in text
        or (indented and any(map(_looks_like_code, _INDENTED.findall(text))))
    ):
        return []
    starts = [0, *accumulate(map(len, _LINE.findall(text)))]
    return [
        (starts[token.map[0]], starts[token.map[1]])
        for token in _parser().parse(_TILDE_RULE.sub("", text))
        if token.map
        and (
            token.type == "fence" or (token.type == "code_block" and _is_mostly_code(token.content))
        )
    ]


def _is_mostly_code(block: str) -> bool:
    lines = [line for line in block.splitlines() if line.strip()]
    return 2 * sum(map(_looks_like_code, lines)) >= len(lines)


@lru_cache(maxsize=4)
def _ends_in_a_block(lines_above: str, line: str) -> bool:
    cut = lines_above.rfind("\n", 0, max(0, len(lines_above) - _PARSED_ABOVE)) + 1
    near = open_fence(lines_above[:cut]) + lines_above[cut:] + line
    blocks = code_blocks(near)
    return bool(blocks) and blocks[-1][1] == len(near)
