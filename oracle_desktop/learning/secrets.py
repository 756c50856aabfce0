"""Finds the secrets that a label announces, in a sentence, a table, a form or a settings file.

A *label* ("password", "seed phrase") seldom means anything else, so all that could be its value
goes: what follows or precedes a link such as ":" or "is", the rows under it in a table, and the
bare lines below it. A *hint* ("key", "code") is an everyday word, and only a short value goes.
"""

import re
from collections.abc import Callable, Iterator

from oracle_desktop.text.tokens import WORD, word_key
from oracle_desktop.text.wordlists import list_lines, word_list

Span = tuple[int, int]

_FUNCTION_WORD, _COMMON_WORD = 1e-3, 1e-4
"""The frequencies from which a word holds a sentence together, and is too usual to be a secret."""
_SHORT_VALUE = 4
"""In words. Also the longest cell in a table's heading."""
_TAIL = 60
"""Characters at the end of a secret in which another label may announce what follows."""
_REACH = 400
"""Characters on each side of a label that are read as its line."""


def _any_of(name: str) -> str:
    entries = sorted(list_lines(name), key=len, reverse=True)
    return "|".join("[ _-]?".join(map(re.escape, entry.split())) for entry in entries)


_LABEL = re.compile(
    rf"(?<!</)(?:password|(?<![a-z])(?:{_any_of('learning-secret-labels')}"
    rf"|(?P<hint>{_any_of('learning-secret-hints')})))s?(?![a-z])"
)
_KEY_BLOCK = re.compile(
    r"-----BEGIN [^\n]{0,60}-----.*?(?:-----END [^\n]{0,60}-----|\Z)", re.DOTALL
)
_SETTING = re.compile(
    r"""^[ \t]*+(?:(?:export|set|const|let|var)[ ]|[{\[,-][ \t]*+)*+
    (?:(["'])[^"'\n]{1,60}\1[ \t]*(?::|=>)                       # "name": value
      |(?=[\w.-]{0,60}?(?:[^\W_]_\w|[a-z]{2}[A-Z][a-z]{2}|[a-z]{2}\.[a-z]{2}))
       [\w.-]{3,80}+[ \t]*[:=](?!/)                              # some_name: value
      |[\w.-]{1,60}+[ \t]*=[ \t]*(?:["']|\S++[ \t]*$)            # name = value
    ).*""",
    re.VERBOSE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"(?:(?<=\w{3})|(?<=[\"”’)*]))[.!?]+(?=\s|\Z)|\Z")
_RULED, *_UNRULED = map(re.compile, (r"[|\t]", ";", ",", " {2,}"))
"""What parts the cells of a table."""
_MARK = r"[:=>→]|\s[-–—]+(?:\s|\Z)|[–—]"
_VERB = r"(?:\b(?:is|are|was|were|be|being|remains|becomes|became|reads)|['’]s)\b"
_LINK = re.compile(rf"(?P<mark>{_MARK})|{_VERB}")
_WEAK_LINK = re.compile(r"\b(?:to|as|from|of)\b")
_CHANGING = re.compile(r"\b(?:(?:re)?set|chang|updat|switch)")
_LINK_TO_HINT = re.compile(
    rf"""[\s"'*_`\])]*?(?:\s(?:for|to|on|of|at)(?:\s[\w'’-]+){{1,5}}?)?(?:{_MARK}|\s{_VERB})"""
)
_LINK_BEFORE = re.compile(
    rf"(?:\S+\s+){{0,{_SHORT_VALUE}}}\S+?(?=\s*(?:(?:{_VERB}|\bas\b)(?:\s[\w'’-]+){{0,4}}\s|[=(]\s?"
    r"|\s[-–—]\s(?:[\w'’-]+\s){0,3})\Z)"
)
_POINTS_ON = re.compile(r"\b(?:below|follows|following|next line|underneath)\b|:\W*\Z")
_QUOTED = re.compile(r"""(?<!\w)["“'‘`*][^\n]{1,100}?["”'’`*](?!\w)""")
_CLAUSE_END = re.compile(
    r"(?<!\w)(?:(the|an?|my|y?our|his|her|their|this|next|last|every|before|by|on|until|since) )?"
    r"(\w+)(?=[^\w\s'’-]|\Z)"
)
"""A clause's last word, and any word before it which shows that it is meant as a word."""
_NEXT_LINE = re.compile(r"[\W_]*+(?P<line>[^\n]{1,400})")
_REFERS_BACK = re.compile(
    r"\s+(?:it|they|(?:\w+ ){1,2}ones?|mine|yours)(?: is| are|['’]s)\b(.{1,60})"
)
_USER = re.compile(r"\b(?:user|login|account):? \S+ (?:and )?\Z")
_USED = re.compile(r"\b(?:use[sd]?|using|type|enter|try|chose|picked)(?: in)? (\w+)")
_GETTING_IN = re.compile(
    r"\b(?:unlock|decrypt|(?:log|sign)(?:s|g?ed|g?ing)?[ -]?(?:in|on)(?:to|s)?\b)"
)
_WITH = re.compile(r"\bwith (\w+)")
_USER_AND_PASSWORD = re.compile(r" \w+[/:]\w+")
_SHORT_ANSWER = re.compile(r"^q[:.][^\n?]{1,80}\?\s+a[:.] *(\S+(?: \S+)?) *$", re.MULTILINE)


class SecretFinder:
    def __init__(self, frequency: Callable[[str], float]) -> None:
        self._frequency = frequency

    def spans(self, text: str) -> Iterator[Span]:
        """Yield what may be a secret, in no order. Lines end in a line feed."""
        for pattern in (_KEY_BLOCK, _SETTING):
            yield from (match.span() for match in pattern.finditer(text))
        text = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
        yield from (answer.span(1) for answer in _SHORT_ANSWER.finditer(text))
        for verb in _GETTING_IN.finditer(text):  # "Type walnut to unlock it."
            sentence = _sentence_of(text, verb, _line_of(text, verb))
            yield from self._uncommon(_USED.finditer(text, *sentence))
            yield from self._uncommon(_WITH.finditer(text, verb.end(), sentence[1]))
        reached = 0
        while label := _LABEL.search(text, reached):
            reached = label.end()
            for span in self._around(text, label):
                yield span
                # A label that lies deep inside what goes needs no look of its own.
                if span[0] <= label.end() + _TAIL or span[1] - span[0] > _REACH:
                    reached = max(reached, span[1] - _TAIL)

    def _around(self, text: str, label: re.Match[str]) -> Iterator[Span]:
        line = _line_of(text, label)
        yield from _in_table(text, label, line)
        sentence = _sentence_of(text, label, line)
        if label["hint"]:
            yield from self._after_hint(text, label, sentence, line)
            return
        yield from self._in_sentence(text, label, sentence, line)
        if later := _REFERS_BACK.match(text, sentence[1]):  # "The new one is walnut."
            value = _SENTENCE_END.split(later[1])[0]
            if self._is_bare(value):
                yield later.start(1), later.start(1) + len(value)
        after = text[label.end() : sentence[1]]
        heading = not WORD.search(after) and not after.rstrip().endswith(tuple(".!)>"))
        unfinished = (link := _LINK.search(after)) and not WORD.search(after, link.end())
        certain = bool(heading or unfinished or _POINTS_ON.search(text, *sentence))
        yield self._below(text, sentence[1], certain)

    def _in_sentence(
        self, text: str, label: re.Match[str], sentence: Span, line: Span
    ) -> Iterator[Span]:
        start, end = sentence
        yield from (quoted.span() for quoted in _QUOTED.finditer(text, start, end))
        following = WORD.search(text, label.end(), end)
        topic = following and following[0] in word_list("learning-secret-topics")
        link = _LINK.search(text, label.end(), end)
        if link and (link["mark"] or not topic):
            yield link.end(), line[1] if link["mark"] else end
        if following and not topic:
            if self._frequency(following[0]) < _COMMON_WORD:
                yield following.start(), end
            link = _WEAK_LINK.search(text, label.end(), end)
            if link and (
                _CHANGING.search(text, start, end) or self._is_bare(text[link.end() : end])
            ):
                yield link.end(), end
        if value := _LINK_BEFORE.search(text, max(start, label.start() - 120), label.start()):
            yield value.span()
        for last in _CLAUSE_END.finditer(text, label.end(), end):
            if not last[1] and not topic and self._frequency(last[2]) < _COMMON_WORD:
                yield last.span()
        yield from self._uncommon(_USED.finditer(text, start, end))
        for word in WORD.finditer(text, start, end):
            if not self._frequency(word_key(word[0])):
                yield word.span()

    def _uncommon(self, matches: Iterator[re.Match[str]]) -> Iterator[Span]:
        return (match.span(1) for match in matches if self._frequency(match[1]) < _COMMON_WORD)

    def _after_hint(
        self, text: str, label: re.Match[str], sentence: Span, line: Span
    ) -> Iterator[Span]:
        end = sentence[1]
        link = _LINK_TO_HINT.match(text, label.end(), end)
        value = text[(link or label).end() : end]
        words = WORD.findall(value)
        if not words:
            alone = len(WORD.findall(text, *line)) <= 2 and text[end - 1] not in ".!?"
            if link or alone:
                yield self._below(text, end, certain=False)
        elif link:
            short = len(words) <= _SHORT_VALUE or self._is_bare(value)
            if short or self._frequency(word_key(words[0])) < _COMMON_WORD / 10:
                yield link.end(), end
        elif quoted := _QUOTED.match(text, label.end() + 1, end):
            yield quoted.span()
        elif pair := _USER_AND_PASSWORD.match(text, label.end(), end):
            yield pair.span()
        elif not self._frequency(word_key(words[0])) or _is_a_login(text, label, line):
            yield label.end(), label.end() + value.index(words[0]) + len(words[0])

    def _below(self, text: str, start: int, certain: bool) -> Span:
        """Return the bare lines from `start` on. If `certain`, the first goes whatever it is."""
        end = start
        while following := _NEXT_LINE.match(text, end):
            line = following["line"].rstrip()
            if end > start and text.count("\n", end, following.start("line")) > 2:
                break
            if not certain and (line[-1] in ",.!?" or not self._is_bare(line)):
                stop = _SENTENCE_END.search(line)
                if end == start and stop and len(line[: stop.end()].split()) == 1:
                    end = following.start("line") + stop.end()  # "Here is the password. Walnut."
                break
            end, certain = following.end(), False
        return start, end

    def _is_bare(self, text: str) -> bool:
        """Say whether `text` lacks the small words that sentences have."""
        return all(self._frequency(word) < _FUNCTION_WORD for word in WORD.findall(text))


def _line_of(text: str, label: re.Match[str]) -> Span:
    first = max(0, label.start() - _REACH)
    start = max(first, text.rfind("\n", first, label.start()) + 1)
    end = text.find("\n", label.end(), label.end() + _REACH)
    return start, end if end >= 0 else min(len(text), label.end() + _REACH)


def _sentence_of(text: str, label: re.Match[str], line: Span) -> Span:
    ends = [end.end() for end in _SENTENCE_END.finditer(text, *line)]
    start = max((end for end in ends if end <= label.start()), default=line[0])
    return start, min(end for end in ends if end >= label.end())


def _is_a_login(text: str, label: re.Match[str], line: Span) -> bool:
    """Say whether a hint is the second half of "user sam pass walnut"."""
    return bool(_USER.search(text, line[0], label.start()))


def _in_table(text: str, label: re.Match[str], line: Span) -> Iterator[Span]:
    """If `label` has a cell to itself, yield the cells after it, and the rows below."""
    row = text[slice(*line)].strip()
    for cell_break in (_RULED, *_UNRULED):
        cells = cell_break.split(row)
        longest = 2 if label["hint"] else _SHORT_VALUE
        if len(cells) < 2 or all(len(cell.split()) > longest for cell in cells if label[0] in cell):
            continue
        ruled, end = cell_break is _RULED, line[1]
        if not ruled and (row[-1] in ".!?," or any(len(c.split()) > _SHORT_VALUE for c in cells)):
            continue
        while below := _NEXT_LINE.match(text, end):
            # Commas and spaces are in prose too, so such a row must have nearly every cell.
            if len(cell_break.split(below[0])) < (2 if ruled else max(2, len(cells) - 1)):
                break
            end = below.end()
        if ruled or end > line[1] or not label["hint"]:
            yield label.end(), end
        return
