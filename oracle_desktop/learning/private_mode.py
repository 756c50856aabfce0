"""Private mode is a setting of the home, so it holds for every program that uses that home."""

from oracle_desktop.storage.settings import load_settings

PRIVATE = "Nothing is learned in private mode. Turn it off in the editor to learn again."


def is_private() -> bool:
    """Read the setting afresh, since another program may have changed it."""
    return load_settings()[0].private
