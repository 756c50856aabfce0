"""How a change is put into words, on the card and in the list."""

import re

_LONGEST = 44
_LONGEST_TERM = 5
"""In words."""
_WORDS = re.compile(r"[\w'’]+")


def visible(text: str) -> str:
    """Show line ends, and leave out the middle of a long text."""
    text = text.replace("\n", "¶")
    half = _LONGEST // 2
    return f"{text[:half]} … {text[-half:]}" if len(text) > _LONGEST + 3 else text


def _only_removes(original: str, new: str) -> bool:
    old, kept = (_WORDS.findall(text.lower()) for text in (original, new))
    rest = iter(old)
    return len(kept) < len(old) and all(word in rest for word in kept)


def is_respelling(original: str, new: str) -> bool:
    """Say whether a change puts other words for a few, and is no matter of marks or numbers."""
    old, words = (_WORDS.findall(text.lower()) for text in (original, new))
    bare = original[:1].isalnum() and original[-1:].isalnum()
    worded = new[:1].isalpha() and words != old and not _only_removes(original, new)
    return bare and worded and len(old) <= _LONGEST_TERM


def choice_label(original: str, new: str) -> str:
    shown = visible(new).strip()
    if not shown:
        return "Remove"
    if not _WORDS.search(new):
        return f"Write  {shown}"
    return f"Keep only “{shown}”" if _only_removes(original, new) else shown


def change_label(original: str, new: str) -> str:
    old, shown = visible(original).strip(), visible(new).strip()
    if not old:
        return f"Add  {shown}"
    return f"{old}  →  {shown}" if shown else f"Remove “{old}”"
