"""The user's settings, kept as JSON. A value that is missing or unusable takes its default."""

import json
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profiles
from oracle_desktop.storage.documents import read_text
from oracle_desktop.storage.folders import home, make_private
from oracle_desktop.storage.saving import write_bytes

_LOCK_SECONDS = 2
CHOICES: dict[str, Any] = {
    "suggestions": range(1, 10),
    "bar": ("inline", "docked"),
    "accept_key": ("tab", "enter", "right", "none"),
    "number_keys": ("alt", "ctrl", "function"),
    "font_size": range(6, 73),
    "theme": (
        "system",
        "light",
        "dark",
        "cream",
        "green",
        "blue",
        "contrast-light",
        "contrast-dark",
    ),
    "spelling": ("auto", "british", "american"),
    "line_spacing": range(100, 251),
    "line_width": range(30, 201),
    "speech_rate": range(-10, 11),
    "key_size": range(32, 121),
    "dwell_time": range(300, 5001),
}


@dataclass(frozen=True)
class Settings:
    suggestions: int = 5
    bar: str = "inline"
    ghost_text: bool = True
    auto_space: bool = True
    auto_capitals: bool = True
    auto_i: bool = True
    space_after_marks: bool = True
    endings: bool = True
    spelling: str = "auto"
    accept_key: str = "tab"
    number_keys: str = "alt"
    announce: bool = False
    font_family: str = ""
    font_size: int = 13
    line_spacing: int = 130
    """In percent of the font's own."""
    line_width: int = 80
    """In letters."""
    theme: str = "system"
    filter_offensive: bool = True
    underline: bool = True
    learning: bool = True
    private: bool = False
    context_model: bool = True
    context_offered: bool = False
    database: str = ""
    profile: str = profiles.DEFAULT
    spoken_punctuation: bool = False
    capitals: bool = False
    remove_fillers: bool = False
    restore_sentences: bool = False
    write_numbers: bool = False
    microphone: str = ""
    voice: str = ""
    speech_rate: int = 0
    read_pointed: bool = False
    keyboard: bool = False
    key_size: int = 48
    """The height of a row of on-screen keys, in pixels."""
    dwell: bool = False
    dwell_time: int = 1000
    """In milliseconds."""
    recent_files: tuple[str, ...] = ()
    open_files: tuple[str, ...] = ()
    geometry: str = ""

    @property
    def bar_is_docked(self) -> bool:
        """The on-screen keyboard always has the suggestions directly above it."""
        return self.bar == "docked" or self.keyboard


def _path() -> Path:
    return home() / "settings.json"


def _stored() -> dict[str, Any]:
    if not _path().exists():
        return {}
    try:
        stored = json.loads(read_text(_path())[0])
    except (ValueError, RecursionError) as error:
        raise OracleError(f"{_path()} is damaged ({error}).") from error
    if not isinstance(stored, dict):
        raise OracleError(f"{_path()} is damaged (it holds no settings).")
    return stored


def stored_settings() -> dict[str, Any]:
    """Return the settings for which the file has a usable value."""
    stored, values = _stored(), {}
    for field in fields(Settings):
        value = stored.get(field.name)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) is type(field.default) and value in CHOICES.get(field.name, [value]):
            values[field.name] = value
    return values


def load_settings() -> tuple[Settings, str]:
    """Return the settings, and a message for the user if the file could not be read."""
    try:
        settings = Settings(**stored_settings())
    except OracleError as error:
        return Settings(), f"{error} The default settings are in use."
    if settings.profile != profiles.DEFAULT and settings.profile not in profiles.names():
        settings = replace(settings, profile=profiles.DEFAULT)
    return settings, ""


def save_settings(**changes: object) -> None:
    """Store `changes` alone, so that what another window or a newer version set is kept."""
    from filelock import FileLock  # Slow to import, and most commands only read the settings.

    try:
        with FileLock(make_private(home()) / "settings.lock", timeout=_LOCK_SECONDS):
            try:
                stored = _stored()
            except OracleError:
                _path().replace(_path().with_name("settings.damaged.json"))
                stored = {}
            write_bytes(_path(), json.dumps(stored | changes, indent=2).encode(), mode=0o600)
    except OSError as error:
        raise OracleError(f"Could not save the settings: {error}") from error
