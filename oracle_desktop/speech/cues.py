"""Groups timed words into subtitles that can be read at a glance."""

from collections.abc import Iterator, Sequence

from oracle_desktop.formats.cues import Cue
from oracle_desktop.speech.transcript import SENTENCE_ENDS, Word, mark_of

_LINE = 42
"""Characters on a line, of which a cue has at most two."""
_LONGEST, _SHORTEST, _PAUSE = 7.0, 1.0, 1.0
"""Seconds: the most and the least that a cue lasts, and the silence that ends one."""


def cues_of(words: Sequence[Word]) -> list[Cue]:
    groups = list(_groups(words))
    limits = [*(group[0].start for group in groups[1:]), float("inf")]
    return [
        Cue(
            group[0].start,
            max(group[-1].end, min(group[0].start + _SHORTEST, limit)),
            "\n".join(_lines(group)),
        )
        for group, limit in zip(groups, limits, strict=False)
    ]


def _groups(words: Sequence[Word]) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        if group and _ends_before(group, word):
            yield group
            group = []
        group.append(word)
    if group:
        yield group


def _ends_before(group: list[Word], word: Word) -> bool:
    first, last = group[0], group[-1]
    return (
        word.start - last.end >= _PAUSE
        or word.end - first.start > _LONGEST
        or max(map(len, _lines([*group, word]))) > _LINE
        or (last.text.endswith(SENTENCE_ENDS) and word.start - first.start >= _SHORTEST)
        or (bool(mark_of(last.text)) and len(_lines(group)) > 1)
    )


def _lines(group: list[Word]) -> list[str]:
    """Return the words on one line if they fit, or else on two of about the same length."""
    texts = [word.text for word in group]
    whole = [" ".join(texts)]
    halves = ([" ".join(texts[:cut]), " ".join(texts[cut:])] for cut in range(1, len(texts)))
    if len(whole[0]) <= _LINE:
        return whole
    return min(halves, key=lambda lines: max(map(len, lines)), default=whole)
