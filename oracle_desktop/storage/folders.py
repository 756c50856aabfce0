"""Where the user's own files are."""

import os
from pathlib import Path

import appdirs


def home() -> Path:
    """Return the folder of the user's settings, profiles, drafts and models."""
    chosen = os.environ.get("ORACLE_DESKTOP_HOME")
    return Path(chosen or appdirs.user_data_dir("oracle-desktop", appauthor=False))


def make_private(folder: Path) -> Path:
    """Create `folder` if need be, open to its owner only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
