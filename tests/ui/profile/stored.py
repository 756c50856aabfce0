from contextlib import closing

from oracle_desktop.storage import profiles
from oracle_desktop.storage.profile import Profile


def learned(name="default"):
    """Return each word in a profile, with its uses."""
    with closing(Profile(profiles.folder_of(name))) as profile:
        return dict(profile.words())
