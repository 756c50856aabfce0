"""Reads the lists in `resources/words`. A line that begins with "#" is a comment."""

from functools import cache

from oracle_desktop.bundled import RESOURCES


@cache
def list_lines(name: str) -> tuple[str, ...]:
    """Return the lines of a list whose entries may have spaces in them."""
    lines = (RESOURCES / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


@cache
def word_list(name: str) -> frozenset[str]:
    """Return the words of a list, which spaces or line ends part."""
    return frozenset(" ".join(list_lines(name)).split())
