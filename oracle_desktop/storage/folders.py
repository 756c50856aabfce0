"""Where the bundled resources and the user's own files are."""

import os
from pathlib import Path

import appdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel and the frozen app carry resources/ inside the package; a checkout has it alongside.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
NGRAM_DATABASE = RESOURCES / "ngrams.sqlite"
CLEANUP_DATABASE = RESOURCES / "cleanup.sqlite"


def home() -> Path:
    """Return the folder of the user's settings, profiles, drafts and context model."""
    chosen = os.environ.get("ORACLE_DESKTOP_HOME")
    return Path(chosen or appdirs.user_data_dir("oracle-desktop", appauthor=False))


def make_private(folder: Path) -> Path:
    """Create `folder` if need be, open to its owner only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
