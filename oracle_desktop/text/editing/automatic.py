"""The keys that phones save: a sentence's capital, "I", and the space after a mark.

What a run of keys is cannot be known until it ends: "done.n" may become a new sentence, and
"example.o" an address. So the keys typed since the last space are kept as they were typed, and
the run is written afresh from them after each key. A capital or space that turns out to lie in an
address, a file name or a number is thereby withdrawn. A space comes with the letter after the
mark, not with the mark, so that whoever types their own never meets it.

Someone who keeps typing one of these keys themselves is taken to mean it when they leave it out.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from oracle_desktop.text.tokens import WORD, starts_sentence, tokenize, word_key
from oracle_desktop.text.wordlists import word_list


class Aid(Enum):
    """An automatic key. Its value is the name of its setting."""

    CAPITAL = "auto_capitals"
    PRONOUN = "auto_i"
    SPACE = "space_after_marks"


_HABIT = {Aid.CAPITAL: 2, Aid.PRONOUN: 2, Aid.SPACE: 1}
"""How many more times a key must be typed than left out for its aid to stand back."""
_MEMORY = 3
"""The bound on that count, so that a change of habit is soon followed."""
_CONTEXT = 80
"""Characters before a run that show whether it begins a sentence."""

_NOT_PROSE = re.compile(
    r"""[@/\\=<>{}|$&+^`\#] | \w_+\w | ::      # The signs of addresses, paths and code.
    | [^\W\d]\d | \d[^\W\d] | [^\W\d][.:]\d    # "b12", "5mg", "v.2"
    | \w[(\[] | \A\W*(?<!\.)[.~]\w | \A--?\w   # "print(", ".profile", "--help"
    | \w\.\w.*\.\w                             # "os.path.join", "a.k.a"
    | \A\W*(?:www|https?|mailto|file|tel|ftp)[.:]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_JOINED = re.compile(r"(\w+)\.([^\W\d]+)")
_LATIN_AFTER_A_MARK = re.compile(r"(?<=[,;])(?:e\.g|i\.e)[.,:]*\Z")
_MARK = re.compile(r"(?:\w\w|[\dIi])[)\]”’]*(?:[,;:]|[?!]+|\.)[)\]”]*\Z")
_QUOTED_CRY = re.compile(r"""[?!]["'”’)\]]+ *\Z""")
_PRONOUN = re.compile(r"i(?:'(?:m|d|ll|ve))?")
_AFTER_PRONOUN = re.compile(r"""(?:[,;:?!.][\w\W]*|["'”’]*)\Z""")


class Rewrite(NamedTuple):
    """A change to the run that ends at the key just typed."""

    old: str
    new: str
    withdraws: bool
    """Whether it only takes away what was added before."""


@dataclass
class _Run:
    context: str
    """The text before the run."""
    typed: str
    shown: str
    settled: int
    """How many of its characters were there before these keys. They are never changed."""
    votes: Counter[Aid] = field(default_factory=Counter)
    """For each aid, the times that its key was typed less those that it was left out."""


class AutomaticKeys:
    """Follows the keys typed into one document."""

    def __init__(self, in_prose: Callable[[], bool] = lambda: True) -> None:
        self._in_prose = in_prose
        self._habits: Counter[Aid] = Counter()
        self._run: _Run | None = None
        self._own_space = False
        """Whether the last key was a space after a mark."""

    def interrupt(self) -> None:
        """Leave the present run as it stands, because something else changed the text or caret."""
        self._run = None

    def erase(self) -> None:
        """Follow a Backspace."""
        run = self._run
        if run and len(run.typed) > run.settled + 1 and run.shown[-2] != " ":
            run.typed, run.shown = run.typed[:-1], run.shown[:-1]
        else:
            self.interrupt()

    def press(self, before: str, key: str, aids: Collection[Aid]) -> Rewrite | None:
        """Follow the character `key`, typed after the text `before`.

        The rewrite's texts end with `key`, unless that is white space, which ends the run.
        """
        if self._run is None:
            old = re.split(r"\s", before[-_CONTEXT:])[-1]
            self._run = _Run(before.removesuffix(old)[-_CONTEXT:], old, old, len(old))
        run, ended = self._run, key.isspace()
        if self._own_space and key.isalpha():  # Only there would the space have been automatic.
            self._vote(Aid.SPACE, 1)
        self._own_space = key == " " and bool(_MARK.search(run.typed))
        if not ended:
            run.typed, run.shown = run.typed + key, run.shown + key
        old, new = run.shown, self._written(run, aids, ended)
        if new != old and not self._in_prose():
            new = run.typed
        run.shown = new
        if ended:
            for aid, votes in run.votes.items():
                self._vote(aid, votes)
        if ended or len(run.typed) > _CONTEXT:
            self.interrupt()
        return Rewrite(old, new, len(new) < len(old) or new == run.typed) if new != old else None

    def _vote(self, aid: Aid, votes: int) -> None:
        self._habits[aid] = max(-_MEMORY, min(self._habits[aid] + votes, _MEMORY))

    def _written(self, run: _Run, aids: Collection[Aid], ended: bool) -> str:
        """Return the run with the automatic keys in it, and count its votes."""
        run.votes.clear()
        # Of ",e.g." only the first letter is looked at, so that it gets the comma's space.
        latin = _LATIN_AFTER_A_MARK.search(run.typed)
        plain, ended = (run.typed[: latin.start() + 1], False) if latin else (run.typed, ended)
        if not _is_prose(plain, ended):
            return run.typed

        def helps(aid: Aid, *, typed: bool) -> bool:
            run.votes[aid] += 1 if typed else -1
            return not typed and aid in aids and self._habits[aid] < _HABIT[aid]

        written, reached = "", 0
        for match in WORD.finditer(plain):
            word, rest = match[0], plain[match.end() :]
            written += run.typed[reached : match.start()]
            reached = match.end()
            if match.start() >= run.settled:
                whole = ended or bool(rest)
                if self._lacks_space(written, word, whole) and helps(Aid.SPACE, typed=False):
                    written += " "
                before, raised = run.context + written, word[0].upper() + word[1:]
                if _begins_sentence(before, word):
                    word = raised if helps(Aid.CAPITAL, typed=word == raised) else word
                elif _is_pronoun(before, word, rest, ended):
                    word = raised if helps(Aid.PRONOUN, typed=word == raised) else word
            written += word
        return written + run.typed[reached:]

    def _lacks_space(self, written: str, word: str, whole: bool) -> bool:
        if not _MARK.search(written):
            return False
        if written[-1] in ".:" and word.islower() and self._habits[Aid.CAPITAL] > 0:
            # From someone who types their own capitals, "report.final" is one name.
            return whole and word_key(word) in word_list("predict-openers")
        return True


def type_out(keys: str, aids: Collection[Aid], before: str = "") -> str:
    """Return the text that typing `keys` after `before` gives."""
    automatic, text = AutomaticKeys(), before
    for key in keys:
        rewrite = automatic.press(text.rpartition("\n")[2], key, aids)
        text += key
        if rewrite:
            ending = key if key.isspace() else ""
            text = text.removesuffix(rewrite.old + ending) + rewrite.new + ending
    return text


def _is_prose(run: str, ended: bool) -> bool:
    """Say whether a run of keys is words and marks, and not an address, a file name or code."""
    if _NOT_PROSE.search(run):
        return False
    if joined := _JOINED.search(run):
        left, right = joined.groups()
        whole = ended or joined.end() < len(run)
        return not (
            right.lower() in word_list("predict-suffixes")
            or (len(left) == 1 and left.isalpha() and (left not in "iI" or len(right) == 1))
            or (len(right) > 1 and not right[1:].islower())
            or (whole and not re.search("[aeiouy]|[^a-z]", right.lower()))
        )
    return True


def _begins_sentence(before: str, word: str) -> bool:
    if word[1:] != word[1:].lower() or len(word[0].upper()) > 1:  # "iPhone", "pH"
        return False
    if _QUOTED_CRY.search(before):  # "Why?" she asked.
        return False
    return starts_sentence([key for _, _, key in tokenize(before + word)][:-1])


def _is_pronoun(before: str, word: str, rest: str, ended: bool) -> bool:
    """Say whether `word` is surely "I", and not a numeral, a variable or the start of "i.e."."""
    if not _PRONOUN.fullmatch(word_key(word)) or before.endswith("-"):
        return False
    if not _AFTER_PRONOUN.match(rest) or (not ended and rest in ("", ".", "'", "’")):
        return False
    previous = before.split()[-1:]
    return not (previous and previous[0].lower() in word_list("predict-before-letters"))
