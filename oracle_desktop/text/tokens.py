"""The one tokenizer, shared by the builder and every model.

Stored databases hold its tokens, in `sort_key` order, so neither may change without a new format.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from oracle_desktop.text.wordlists import list_lines, word_list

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


def sort_key(key: str) -> str:
    """Drop apostrophes and combining accents. A database's words are stored in this order."""
    if not key.isascii():
        key = "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
    return key.replace("'", "")


def fold(key: str) -> str:
    """Return `key` as people type it in haste: no apostrophes, and plain letters for é, ø or ł."""
    key = sort_key(key)
    return key if key.isascii() else "".join(map(_plain_letter, key))


@lru_cache(maxsize=1024)
def _plain_letter(letter: str) -> str:
    from anyascii import anyascii

    plain = anyascii(letter)
    return plain if plain.isalpha() and "LATIN" in unicodedata.name(letter, "") else letter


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
    initial = len(word) == 1 and word not in "Ii"
    return initial or word.lower() in word_list("predict-token-abbreviations")


@cache
def _stand_ins() -> dict[str, list[str]]:
    return {first: rest for first, *rest in map(str.split, list_lines("predict-abbreviations"))}


def stand_in(keys: Sequence[str]) -> list[str] | None:
    """If `keys` end in an abbreviation such as "e.g." or "incl.", return tokens that read like it.

    The sentence goes on after these, in lower case, though the table saw "." or "Dr." there.
    """
    if len(keys) < 2 or keys[-1] not in (".", DOT):
        return None
    dotted = f"{keys[-4]}.{keys[-2]}" if len(keys) > 3 and keys[-3] == DOT else ""
    return _stand_ins().get(dotted) or _stand_ins().get(keys[-2])


def starts_sentence(keys: Sequence[str]) -> bool:
    """Say whether the word that follows the tokens `keys` begins a sentence."""
    for end in range(len(keys), 0, -1):
        if keys[end - 1] not in WRAPPERS:
            return keys[end - 1] in SENTENCE_ENDS and not stand_in(keys[max(0, end - 4) : end])
    return True


def typed_word(text: str) -> str:
    """Return the unfinished word at the end of `text`, with a trailing apostrophe if it has one."""
    match = _REVERSED_WORD.match(text[: -LONGEST_WORD - 2 : -1])
    return match[0][::-1] if match else ""


def word_tail(typed: str, after: str) -> str:
    """Return the start of `after` that belongs to the same word as the letters `typed`."""
    match = WORD.match(typed + after) if typed else None
    return match[0][len(typed) :] if match else ""
