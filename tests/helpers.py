"""Shared by the tests."""

from hypothesis import strategies as st

_PIECES = [
    *"the don't Dr. watter I’m NASA café cafe\u0301 tbe their 5mg 24/7 um comma new line".split(),
    *["a@b.org", "https://x.org/teh", "[inaudible]", "<unk>", "___", "😀", "İß", "中文", "e.g."],
    *" " * 12,
    *".,?!\"'’“”()-—*\n\t\xa0\u2028",
    "\r\n",
]
messy_text = st.lists(st.sampled_from(_PIECES) | st.characters(codec="utf-8"), max_size=40).map(
    "".join
)
"""Words, marks and odd characters in any order."""


def words(oracle, text, limit=5, **options):
    return [suggestion.text for suggestion in oracle.suggest(text, limit, **options)]


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()
