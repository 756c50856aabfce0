"""What Enter, Tab and Shift+Tab do in a list: bullets, numbers, letters and task boxes.

Each function takes whole lines around a caret, and returns the edits to make, or None if the key
should do its usual job. An item's depth is the width of its indent. Its siblings are the items of
the same depth on either side, up to a shallower item or a line of other text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

Edit = tuple[int, int, str]
"""The start and end of what is replaced, and its replacement."""

_TAB_WIDTH = 4
# Four digits would take a year for a number, and "a." or "A." an initial.
_ITEM = re.compile(
    r"""(?P<indent>[ \t]*(?:>[ \t]*)*)
    (?P<opening>\(?)(?P<count>[0-9]{1,3}(?=[.)])|[a-z](?=\))|(?<!\())
    (?P<sign>(?<=\w)[.)]|(?<!\w)[-*+•◦‣–])
    (?P<gap>[ \t]+)(?P<box>\[[ xX]\](?:[ \t]+|$))?""",
    re.VERBOSE,
)
_RULE = re.compile(r"\s*([-*])(?:\s+\1){2,}\s*")


@dataclass(frozen=True)
class Item:
    indent: str
    opening: str
    count: str
    """Its number or letter. A bullet has none."""
    sign: str
    gap: str
    box: str
    start: int
    body: int
    """Where its words begin."""
    end: int

    @property
    def depth(self) -> int:
        return len(self.indent.expandtabs(_TAB_WIDTH))

    @property
    def marker(self) -> str:
        return self.opening + self.count + self.sign + self.gap

    @property
    def prefix(self) -> str:
        """All that stands before its words."""
        return self.indent + self.marker + self.box

    def successor(self) -> "Item":
        """Return the item to come after this one, with its task not done."""
        return replace(self, count=_next_count(self.count), box="[ ] " if self.box else "")


def _next_count(count: str) -> str:
    if count.isdigit():
        return str(int(count) + 1).zfill(len(count))
    return count and chr(min(ord(count) + 1, ord("z")))


def _line_at(text: str, place: int) -> tuple[int, int]:
    end = text.find("\n", place)
    return text.rfind("\n", 0, place) + 1, len(text) if end < 0 else end


def item_at(text: str, place: int) -> Item | None:
    """Return the list item on the line of `place`, if there is one."""
    start, end = _line_at(text, place)
    match = _ITEM.match(text, start, end)
    if not match or _RULE.fullmatch(text, start, end):
        return None
    return Item(**match.groupdict(""), start=start, body=match.end(), end=end)


def _neighbours(text: str, item: Item, *, above: bool) -> Iterator[Item]:
    """Yield the other items of the list in one direction, nearest first."""
    start, end = item.start, item.end
    while 0 <= (place := start - 1 if above else end + 1) <= len(text):
        start, end = _line_at(text, place)
        if other := item_at(text, place):
            yield other
        elif text[start : start + 1].strip():  # Blank and indented lines are part of the list.
            return


def _siblings(text: str, item: Item, *, above: bool) -> Iterator[Item]:
    inside = takewhile(
        lambda other: other.depth >= item.depth, _neighbours(text, item, above=above)
    )
    return (other for other in inside if other.depth == item.depth)


def _renumbered(followers: Iterable[Item], old: str, new: str) -> list[Edit]:
    """Count `followers` from `new`, for as long as they count up from `old` without a break."""
    edits = []
    for item in followers:
        if old == new or item.count != old:
            break
        start = item.start + len(item.indent + item.opening)
        edits.append((start, start + len(old), new))
        old, new = _next_count(old), _next_count(new)
    return edits


def _make_room(text: str, after: Item, new: Item, below: int = 0) -> list[Edit]:
    """Renumber the siblings of `after`, from the place `below` on, to follow `new`."""
    followers = (item for item in _siblings(text, after, above=False) if item.start > below)
    return _renumbered(followers, new.count, _next_count(new.count))


def _close_up(text: str, gone: Item, count: str) -> list[Edit]:
    return _renumbered(_siblings(text, gone, above=False), _next_count(gone.count), count)


def enter(text: str, caret: int, spaces: int = 0) -> list[Edit] | None:
    """Begin the next item, or leave the list at an empty one. The caret follows the first edit.

    The last `spaces` characters before the caret are automatic, and go.
    """
    item = item_at(text, caret)
    if item is None or caret < item.body:
        return None
    previous = next(_siblings(text, item, above=True), None)
    if not text[item.body : item.end].strip():
        if outdented := outdent(text, item.body):
            return outdented
        if item.count and not (previous and item.count in _counts_after(previous)):
            return None  # "42. " by itself is something that the user wrote.
        quote = item.indent if ">" in item.indent else ""
        return [(item.start, item.end, quote), *_close_up(text, item, item.count)]
    new, rest = item.successor(), text[caret : item.end]
    start, end = max(caret - spaces, item.body), caret + len(rest) - len(rest.lstrip(" "))
    if previous and previous.count == item.count == "1":  # Markdown numbers such a list itself.
        return [(start, end, "\n" + replace(new, count="1").prefix)]
    return [(start, end, "\n" + new.prefix), *_make_room(text, item, new)]


def _counts_after(item: Item) -> tuple[str, str]:
    return item.count, _next_count(item.count)


def indent(text: str, caret: int) -> list[Edit] | None:
    """Nest an item under the one before it, if the caret is at the start of its words."""
    item = item_at(text, caret)
    if not (item and caret == item.body):
        return None
    parent = next(_siblings(text, item, above=True), None)
    if parent is None:
        return None
    above = takewhile(lambda other: other != parent, _neighbours(text, item, above=True))
    if cousin := min(above, key=lambda other: other.depth, default=None):
        new = cousin.successor()
    else:
        step = "\t" if "\t" in item.indent + item.gap else " " * len(parent.marker)
        first = "1" if item.count.isdigit() else item.count and "a"
        new = replace(item, indent=item.indent + step, count=first)
    return [_moved(item, new), *_close_up(text, item, item.count)]


def outdent(text: str, caret: int) -> list[Edit] | None:
    """Move an item out to follow its parent, if the caret is at the start of its words."""
    item = item_at(text, caret)
    if not (item and caret == item.body):
        return None
    above = _neighbours(text, item, above=True)
    parent = next((other for other in above if other.depth < item.depth), None)
    if parent is None:
        return None
    new = parent.successor()
    return [_moved(item, new), *_make_room(text, parent, new, below=item.start)]


def _moved(item: Item, like: Item) -> Edit:
    """Give `item` the indent and marker of `like`. An item with words keeps its own task box."""
    box = like.box if item.body == item.end else item.box
    return item.start, item.body, replace(like, box=box).prefix
