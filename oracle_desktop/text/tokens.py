"""The one tokenizer, shared by the builder and every model."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

NOTHING = "<none>"
UNKNOWN = "<unk>"
PARAGRAPH = "<p>"
NUMBER = "<num>"
DOT = "<dot>"  # A full stop that ends no sentence: "Dr.", "3.5", "example.org".
OPEN_QUOTE = "<q>"
CLOSE_QUOTE = "</q>"
DASH = "<dash>"
SYMBOL = "<sym>"
ELLIPSIS = "..."

MARKS = (
    *(NOTHING, UNKNOWN, PARAGRAPH, NUMBER, DOT, OPEN_QUOTE, CLOSE_QUOTE, DASH, SYMBOL, ELLIPSIS),
    *".?!,:;()-/$%&@",
)
"""Every token that is not a word. Their places here are their ids in a model."""

_MARK_SET = frozenset(MARKS)
SENTENCE_ENDS = frozenset((PARAGRAPH, ".", "?", "!"))
WRAPPERS = frozenset((OPEN_QUOTE, CLOSE_QUOTE, "(", ")", SYMBOL))

_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof rev hon sr jr st mt ft gen gov sen rep lt col sgt capt vs etc inc ltd co
    corp dept approx appt est ext fig vol pp cf al ave blvd rd jan feb apr aug sept oct nov dec
    tel""".split()
)

LONGEST_WORD = 48
"""A longer run of letters is not taken for a word."""

_LETTER = r"[^\W\d_²³¹¼-¾\u2070-\u209f\u2150-\u218f]"  # Python counts "½" as a word character.
WORD = re.compile(rf"{_LETTER}++(?:(?:['’](?={_LETTER})|[\u0300-\u036f]++){_LETTER}*+)*+")
_TOKEN = re.compile(
    rf"""(?P<word>{WORD.pattern})
    |(?P<stop>\.(?!\.))
    |(?P<plain>[,:;()/$%&@]|(?<=\w)-(?!-))
    |(?P<paragraph>[\n\r\x1e\u2028\u2029]+)
    |(?P<number>\d+(?:[.,:]\d+)*)
    |(?P<exclaim>[?!]+)
    |(?P<ellipsis>\.+|…)
    |(?P<open>[“‘]|(?<![^\s(\[])["'])
    |(?P<close>[”"])
    |(?P<dash>[-–—]+)
    |(?P<symbol>[^\w\s'’*]+)""",
    re.VERBOSE,
)
_KEY_OF_GROUP = {
    "paragraph": PARAGRAPH,
    "number": NUMBER,
    "ellipsis": ELLIPSIS,
    "open": OPEN_QUOTE,
    "close": CLOSE_QUOTE,
    "dash": DASH,
    "symbol": SYMBOL,
}
# Matched against reversed text, so that finding the word costs only its own length.
_REVERSED_WORD = re.compile(rf"(?:['’]?[\u0300-\u036f]*{_LETTER}+)*")

Token = tuple[int, int, str]
"""Start, end and key. The key of a word is its `word_key`; any other is one of `MARKS`."""


@lru_cache(maxsize=1 << 14)
def word_key(word: str) -> str:
    """Return the spelling under which all cases and apostrophe styles of `word` are counted."""
    return unicodedata.normalize("NFC", word.lower().replace("’", "'"))


def fold(key: str) -> str:
    """Drop the apostrophes and accents that people leave out when they type."""
    if not key.isascii():
        key = "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
    return key.replace("'", "")


def is_word(key: str) -> bool:
    return key not in _MARK_SET


def tokenize(text: str, start: int = 0) -> Iterator[Token]:
    """Yield the tokens of `text` from `start`, which must not lie inside a token."""
    word, word_end = "", -1
    for match in _TOKEN.finditer(text, start):
        begin, end = match.span()
        group = match.lastgroup
        if group == "word":
            word, word_end = match[0], end
            key = word_key(word) if end - begin <= LONGEST_WORD else UNKNOWN
        elif group == "stop":
            shortened = word_end == begin and _is_abbreviation(word)
            key = DOT if shortened or text[end : end + 1].isalnum() else "."
        else:
            key = _KEY_OF_GROUP.get(group or "") or text[begin]
        yield begin, end, key


def _is_abbreviation(word: str) -> bool:
    return word.lower() in _ABBREVIATIONS or (len(word) == 1 and word not in "Ii")


def starts_sentence(keys: Sequence[str]) -> bool:
    """Say whether the word that follows the tokens `keys` begins a sentence."""
    for key in reversed(keys):
        if key not in WRAPPERS:
            return key in SENTENCE_ENDS
    return True


def typed_word(text: str) -> str:
    """Return the unfinished word at the end of `text`, with a trailing apostrophe if it has one."""
    match = _REVERSED_WORD.match(text[: -LONGEST_WORD - 2 : -1])
    return match[0][::-1] if match else ""


def word_tail(typed: str, after: str) -> str:
    """Return the start of `after` that belongs to the same word as the letters `typed`."""
    match = WORD.match(typed + after) if typed else None
    return match[0][len(typed) :] if match else ""
