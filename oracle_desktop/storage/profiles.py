"""The user's named profiles: listing, renaming, deleting, export and import."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profile_file
from oracle_desktop.storage.folders import home, make_private
from oracle_desktop.storage.profile import Profile
from oracle_desktop.storage.saving import write_bytes

DEFAULT = "default"
_NAME = re.compile(r"\w(?:[\w -]{0,38}\w)?")


def folder_of(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise OracleError("A profile's name has 1 to 40 letters, digits, spaces or hyphens.")
    return home() / "profiles" / name


def names() -> list[str]:
    found = {path.name for path in (home() / "profiles").glob("*/") if _NAME.fullmatch(path.name)}
    return [DEFAULT, *sorted(found - {DEFAULT}, key=str.casefold)]


def _unused(name: str) -> Path:
    if name.casefold() in map(str.casefold, names()):
        raise OracleError(f"There is already a profile called “{name}”.")
    return folder_of(name)


def create(name: str) -> None:
    profile_file.connect(_unused(name) / profile_file.FILE_NAME).close()


def rename(name: str, new_name: str) -> None:
    """Give a profile another name. The default one, which is always there, is left empty."""
    folder = folder_of(name)
    recased = name != DEFAULT and new_name.casefold() == name.casefold()
    target = folder_of(new_name) if recased else _unused(new_name)
    with profile_file.reporting(folder / profile_file.FILE_NAME):
        if name != DEFAULT:
            folder.rename(target)
            return
        with tempfile.TemporaryDirectory(dir=make_private(folder)) as scratch:
            export(name, Path(scratch, "copy"))
            import_as(new_name, Path(scratch, "copy"))
    delete(name)


def delete(name: str) -> None:
    """Erase a profile, for programs that have it open too. The default one stays, empty."""
    with closing(Profile(folder_of(name))) as profile:
        if name == DEFAULT:
            profile.wipe()
            return
        with suppress(profile_file.ProfileError):  # One that cannot be opened goes all the same.
            profile.wipe()
    with profile_file.reporting(profile.path):
        shutil.rmtree(profile.path.parent)


def export(name: str, target: Path) -> None:
    """Write the whole profile as one file that only its owner can read."""
    path = folder_of(name) / profile_file.FILE_NAME
    with (
        profile_file.reporting(path),
        closing(profile_file.connect(path)) as database,
        tempfile.TemporaryDirectory(dir=path.parent) as scratch,
    ):
        copy = Path(scratch, "copy")
        with closing(sqlite3.connect(copy)) as duplicate:
            database.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")
            duplicate.execute("VACUUM")
        write_bytes(target, copy.read_bytes(), mode=0o600)


def import_as(name: str, source: Path) -> None:
    """Make a new profile from an exported file. No profile is ever overwritten."""
    folder = _unused(name)
    with (
        profile_file.reporting(source),
        tempfile.TemporaryDirectory(prefix=".", dir=make_private(folder.parent)) as scratch,
    ):
        copy = make_private(Path(scratch, "profile")) / profile_file.FILE_NAME
        shutil.copyfile(source, copy)
        copy.chmod(0o600)
        if not profile_file.is_sound(copy):
            raise OracleError(f"{source.name} is not an exported profile, or it is damaged.")
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > profile_file.VERSION:
                raise OracleError(f"{source.name} is from a newer Oracle Desktop.")
            database.execute("PRAGMA journal_mode = WAL")
        copy.parent.rename(folder)
