"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel and the frozen app carry resources/ inside the package; a checkout has it alongside.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
NGRAM_DATABASE = RESOURCES / "ngrams.sqlite"
CLEANUP_DATABASE = RESOURCES / "cleanup.sqlite"
