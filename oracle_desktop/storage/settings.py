"""The user's settings, kept as JSON. A value that is missing or unusable takes its default."""

import json
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profiles
from oracle_desktop.storage.documents import read_text, write_bytes
from oracle_desktop.storage.folders import home, make_private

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
    recent_files: tuple[str, ...] = ()
    open_files: tuple[str, ...] = ()
    geometry: str = ""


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


def load_settings() -> tuple[Settings, str]:
    """Return the settings, and a message for the user if the file could not be read."""
    try:
        stored = _stored()
    except OracleError as error:
        return Settings(), f"{error} The default settings are in use."
    values = {}
    for field in fields(Settings):
        value = stored.get(field.name)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) is type(field.default) and value in CHOICES.get(field.name, [value]):
            values[field.name] = value
    settings = Settings(**values)  # type: ignore[arg-type]
    if settings.profile != profiles.DEFAULT and settings.profile not in profiles.names():
        settings = replace(settings, profile=profiles.DEFAULT)
    return settings, ""


def save_settings(**changes: object) -> None:
    """Store `changes` alone, so that what another window or a newer version set is kept."""
    try:
        make_private(home())
        try:
            stored = _stored()
        except OracleError:
            _path().replace(_path().with_name("settings.damaged.json"))
            stored = {}
    except OSError as error:
        raise OracleError(f"Could not save the settings: {error}") from error
    write_bytes(_path(), json.dumps(stored | changes, indent=2).encode(), mode=0o600)
