"""The optional tidying of speech: spoken punctuation, fillers and stutters, and capitals."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.corrections import Correction, apply
from oracle_desktop.text.tokens import WORD, starts_sentence, tokenize

IsPhrase = Callable[[str, str], bool]
"""Says whether two words often go together."""

_MARKS = {
    "comma": ",",
    "period": ".",
    "full stop": ".",
    "question mark": "?",
    "exclamation mark": "!",
    "exclamation point": "!",
    "colon": ":",
    "semicolon": ";",
    "semi colon": ";",
    "new line": "\n",
    "newline": "\n",
    "new paragraph": "\n\n",
    "open quote": "“",
    "close quote": "”",
    "open bracket": "(",
    "close bracket": ")",
    "open parenthesis": "(",
    "close parenthesis": ")",
}
_OPENING = ("“", "(")
_COMMAND = re.compile(rf"(?<![\w'’/@-])(?:{'|'.join(_MARKS)})(?![\w'’/@-]|\.\w)", re.IGNORECASE)
_SPACES = " \t"
_MAKES_A_NOUN = frozenset(
    "a an the my your its our their each every any another whose word oxford inverted".split()
)
_KINDS = frozenset(
    """his her this no which same last next first second third missed late heavy light irregular
    regular painful menstrual short long brief extended prolonged grace trial waiting recovery
    incubation notice cooling postoperative postpartum sigmoid transverse ascending descending
    distal proximal spastic entire whole of""".split()
)
"""Words after which "period" and "colon" are nouns."""
_DETERMINERS = frozenset("a an the this that my your his her its our their each every".split())
_SPANS = frozenset("hour day week month year time quarter".split())
_FOLLOWS_A_NOUN = frozenset(
    """of cancer polyp polyps pain pains cramps started starts ended ends lasted lasts is was has
    had resection biopsy screening carcinoma separated key between during""".split()
)

_FILLER = re.compile(r"(?<![\w'’/-])(?<!\d )(?:[Uu]m+|[Uu]h+m?|[Ee]rm|er)(?![\w'’/-]|\.\w)")
_STUTTERED = "i|i'm|i've|a|an|the|and|but|to|of|we|it|it's|my|they|he|she|for|with|if|when"
_STUTTER = re.compile(
    rf"(?<![\w'’-])(?:({_STUTTERED})((?:,? \1(?![\w'’-]))+)|([a-z]{{1,3}})- (?=\3[a-z]))",
    re.IGNORECASE,
)


def _change(text: str, start: int, end: int, new: str, *, sure: bool = True) -> Correction:
    return Correction(start, end, text[start:end], [new], 1.0 if sure else 0.5, sure)


def _spaces_around(text: str, start: int, end: int) -> tuple[int, int]:
    before, after = text[max(0, start - 20) : start], text[end : end + 20]
    return (
        start - len(before) + len(before.rstrip(_SPACES)),
        end + len(after) - len(after.lstrip(_SPACES)),
    )


def punctuation(text: str, is_phrase: IsPhrase) -> Iterator[Correction]:
    """Turn spoken marks into marks."""
    reached, newline = 0, "\r\n" if "\r\n" in text else "\n"
    for match in _COMMAND.finditer(text):
        (start, end), spoken = match.span(), match[0].lower()
        clause = re.split(r"[^\w\s'’-]|\n", text[max(reached, start - 80) : start].lower())[-1]
        following = WORD.match(text, end + 1) if text.startswith(" ", end) else None
        sure = _is_a_mark(spoken, clause.split(), following[0] if following else "", is_phrase)
        if sure is not None:
            start, end = _widened(text, start, end, _MARKS[spoken])
            yield _change(
                text, max(start, reached), end, _MARKS[spoken].replace("\n", newline), sure=sure
            )
            reached = end if sure else reached


def _is_a_mark(spoken: str, before: list[str], after: str, is_phrase: IsPhrase) -> bool | None:
    """Return True for a mark, False for what may be one, and None for a plain noun."""
    last = before[-1] if before else ""
    if last in _MAKES_A_NOUN or after == "of":
        return None
    if spoken not in ("period", "colon"):
        return True
    measured = last in _SPANS and not _DETERMINERS.isdisjoint(before[-4:-2])
    if measured or last in _KINDS or after in _FOLLOWS_A_NOUN:
        return None
    if not last or last in _DETERMINERS or is_phrase(last, spoken) or is_phrase(spoken, after):
        return False
    # A colon is taken for granted only after a heading. Elsewhere it may be the organ.
    return spoken == "period" or (
        len(before) <= 3 and _DETERMINERS.isdisjoint(before) and after != ""
    )


def _widened(text: str, start: int, end: int, mark: str) -> tuple[int, int]:
    """Take in the spaces that a mark replaces, and those that a recogniser put at its pauses."""
    if mark in _OPENING:
        return start, _spaces_around(text, start, end)[1]
    end += mark not in "”)" and text.startswith((".", ","), end)
    start, wide_end = _spaces_around(text, start, end)
    start -= mark in ",.?!:;" and text.endswith(",", 0, start)
    return start, wide_end if mark[0] == "\n" else end


def fillers(text: str) -> Iterator[Correction]:
    """Remove each "um", and all but one of a stuttered word."""
    reached = 0
    for match in _FILLER.finditer(text):
        start, end = match.span()
        end += text.startswith(",", end)
        wide_start, wide_end = _spaces_around(text, start, end)
        opens = starts_sentence([key for _, _, key in tokenize(text[max(0, start - 12) : start])])
        new = ""
        if opens and text.startswith(".", end):
            end = _spaces_around(text, start, end + 1)[1]
        elif wide_end > end:
            end = wide_end
        else:
            start = max(reached, wide_start - (text[wide_start - 1 : wide_start] == ","))
        if (
            match[0][0].isupper()
            and (word := WORD.match(text, end))
            and not _FILLER.match(text, end)
        ):
            new, end = capitalise(word[0]), word.end()
        reached = end
        yield _change(text, start, end, new)
    for match in _STUTTER.finditer(text):
        if not (
            match[1] == "A" or (match[2] and match[2].endswith(" A"))
        ):  # "a A" may name a thing.
            yield _change(text, *match.span(), match[1] or "")


def capitals(
    text: str, corrections: list[Correction], passage_of: Callable[[str], Passage]
) -> list[Correction]:
    """Add capitals to "I" and to the words that begin a sentence once `corrections` are made."""
    passage = passage_of(apply(text, corrections))
    raised = [
        passage.starts[place]
        for place, key in enumerate(passage.keys)
        if passage.open[place]
        and passage.written(place).islower()
        and (key.partition("'")[0] == "i" or passage.starts_sentence(place))
    ][::-1]
    found, shift = [], 0
    for correction in [*corrections, _change(text, len(text), len(text), "")]:
        while raised and raised[-1] - shift < correction.start:
            if word := WORD.match(text, raised.pop() - shift, correction.start):
                found.append(_change(text, *word.span(), capitalise(word[0])))
        new = correction.alternatives[0] if correction.applied else correction.original
        if raised and new and raised[-1] - shift == correction.start:
            alternatives = [word[:1].upper() + word[1:] for word in correction.alternatives]
            if correction.applied:
                correction = replace(correction, alternatives=alternatives)
            else:
                alternatives.insert(0, new[0].upper() + new[1:])
                correction = replace(correction, alternatives=alternatives, applied=True)
        while raised and raised[-1] - shift < correction.start + len(new):
            raised.pop()
        shift += len(new) - len(correction.original)
        found.append(correction)
    return found[:-1]
