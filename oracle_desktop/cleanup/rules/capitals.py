"""Gives a capital to "I" and to the first word of each sentence."""

import re
from collections.abc import Iterator

from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.cleanup.rules.wording import SURE, Wording, after, before, opens_sentence
from oracle_desktop.text.casing import capitalise
from oracle_desktop.text.tokens import SENTENCE_ENDS, WRAPPERS, is_word, tokenize

_PRONOUN = re.compile(r"i(?:['’](?:m|ve|ll|d))?(?![\w'’/)-]|\.\w)")
_PART_OF_A_TERM = re.compile(r"\d|\.\w|/")
"""What follows the first letters of "p53", "e.g." and "c/o"."""
_AFTER_QUOTED_SPEECH = re.compile(r"""[?!]["”’)] +\Z""")
"""The sentence goes on in: “Why?” she asked."""
_AFTER_A_WRAPPED_LINE = re.compile(r"[^\n]{50}[\w,]\r?\n[ \t]*\Z")
_FULL_STOP = re.compile(r"[.?!](?:\s|\Z)")


def is_pronoun_i(text: str, start: int) -> bool:
    return bool(_PRONOUN.match(text, start)) and not text.endswith(("-", "/", "."), 0, start)


def capitals(text: str, wording: Wording) -> Iterator[Proposal]:
    punctuated = bool(_FULL_STOP.search(text))  # If not, each line is an utterance.
    opens = True
    for start, end, key in tokenize(text):
        word = text[start:end]
        if (opens or key[0] == "i") and is_word(key) and word.islower():
            if is_pronoun_i(text, start):
                yield Proposal(
                    start, end, [capitalise(word)], SURE, Source.CAPITAL, "The word “I”."
                )
            elif opens and not _goes_on(before(text, start), after(text, end), punctuated):
                new = wording.mixed_case(word) or capitalise(word)
                yield Proposal(start, end, [new], SURE, Source.CAPITAL, "It begins a sentence.")
        if key not in WRAPPERS:
            opens = key in SENTENCE_ENDS


def _goes_on(left: str, right: str, punctuated: bool) -> bool:
    """Say whether a word keeps its case, though it follows a stop or a line end."""
    wrapped = punctuated and _AFTER_A_WRAPPED_LINE.search(left)
    quoted = _AFTER_QUOTED_SPEECH.search(left)
    return bool(wrapped or quoted or _PART_OF_A_TERM.match(right)) or not opens_sentence(left)
