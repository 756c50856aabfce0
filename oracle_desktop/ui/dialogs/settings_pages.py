"""What the Settings dialog shows: a row for each setting, on a few pages."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QFontDatabase

from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.ui.dialogs.controls import (
    Choice,
    Control,
    FileChoice,
    Stepper,
    Swatches,
    Switch,
)
from oracle_desktop.ui.suggestions.keys import number_keys_label
from oracle_desktop.ui.voice.dictation import microphones
from oracle_desktop.ui.voice.reader import voices

OPTIONS: dict[str, Mapping[str, str]] = {
    "bar": {"inline": "At the caret", "docked": "Fixed below the page"},
    "accept_key": {
        "tab": "Tab",
        "enter": "Enter, within a word",
        "right": "Right, at a line’s end",
        "none": "No key",
    },
    "number_keys": {name: number_keys_label(name) for name in CHOICES["number_keys"]},
    "spelling": {"auto": "Follow my writing", "british": "British", "american": "American"},
    "theme": {
        "system": "Follow the desktop",
        "light": "Light",
        "dark": "Dark",
        "cream": "Cream",
        "green": "Pale green",
        "blue": "Pale blue",
        "contrast-light": "High contrast, light",
        "contrast-dark": "High contrast, dark",
    },
}


class Row(NamedTuple):
    setting: str
    title: str
    hint: str
    control: Control


def _switch(setting: str, title: str, hint: str = "") -> Row:
    return Row(setting, title, hint, Switch(title))


def _choice(
    setting: str, title: str, hint: str = "", options: Mapping[str, str] | None = None
) -> Row:
    return Row(setting, title, hint, Choice(title, options or OPTIONS[setting]))


def _number(
    setting: str, title: str, hint: str = "", *, step: int = 1, unit: str = "", per_unit: int = 1
) -> Row:
    return Row(setting, title, hint, Stepper(title, CHOICES[setting], step, unit, per_unit))


def _suggestions() -> list[Row]:
    return [
        _number("suggestions", "Number of suggestions"),
        _choice("bar", "Bar"),
        _choice("accept_key", "Take the first with"),
        _choice("number_keys", "Take any with"),
        _switch("ghost_text", "Ghost text", "Show a confident suggestion in grey, in the line"),
        _switch("endings", "Word endings", "Offer -s, -ed, -ing and ’s after a word is taken"),
        _switch("filter_offensive", "Leave out offensive words"),
    ]


def _typing() -> list[Row]:
    return [
        _switch("auto_space", "Space after a suggestion"),
        _switch("space_after_marks", "Space after a mark", "Not inside addresses, numbers or code"),
        _switch("auto_capitals", "Capital at a sentence’s start", "Backspace takes it back"),
        _switch("auto_i", "Capital for “I”"),
        _choice("spelling", "Spelling", "Colour or color"),
        _switch("underline", "Underline garbled words"),
    ]


def _page() -> list[Row]:
    families = [
        name for name in QFontDatabase.families() if not QFontDatabase.isPrivateFamily(name)
    ]
    return [
        Row("theme", "Colours", "", Swatches(OPTIONS["theme"])),
        _choice("font_family", "Font", "", {"": "Default"} | {name: name for name in families}),
        _number("font_size", "Size", unit=" pt"),
        _number("line_spacing", "Line spacing", step=10, unit="%"),
        _number("line_width", "Line width", step=10, unit=" letters"),
    ]


def _cleanup() -> list[Row]:
    return [
        _switch("spoken_punctuation", "Spoken marks", "“Comma” and “new paragraph” become marks"),
        _switch("capitals", "Capitals", "Begin each sentence with one"),
        _switch("remove_fillers", "Remove fillers", "“Um”, “uh” and stutters"),
        _switch("restore_sentences", "Restore sentences", "Add marks to text that has none"),
        _switch("write_numbers", "Numbers in digits", "Also money, dates and times; never a dose"),
    ]


def _voice() -> list[Row]:
    return [
        _choice("microphone", "Microphone", "For dictation", {"": "Default"} | microphones()),
        _choice("voice", "Voice", "For reading aloud", {"": "Default"} | voices()),
        _number("speech_rate", "Reading speed", "0 is the voice’s own"),
        _switch("read_pointed", "Say suggestions", "When the pointer comes to one"),
    ]


def _access() -> list[Row]:
    return [
        _switch("keyboard", "On-screen keyboard", "With the suggestions directly above it"),
        _number("key_size", "Key size", step=8, unit=" px"),
        _switch("dwell", "Dwell to click", "Rest the pointer on a key, button or menu to press it"),
        _number("dwell_time", "Dwell time", step=100, unit=" s", per_unit=1000),
        _switch("announce", "Announce suggestions", "To a screen reader, whenever they change"),
    ]


def _learning() -> list[Row]:
    installed = CONTEXT_MODEL.is_installed()
    hint = "Reads the whole sentence" if installed else "Install it from the Tools menu"
    context = _switch("context_model", "Context model", hint)
    context.control.setEnabled(installed)
    database = FileChoice("Word database", "Bundled")
    return [
        _switch("learning", "Learn from my writing", "From what I type and then save or copy"),
        _switch("private", "Private mode", "Learn nothing and list no files, in any window"),
        context,
        Row("database", "Word database", "Or one made with the builder", database),
    ]


class Page(NamedTuple):
    title: str
    icon: str
    rows: Callable[[], list[Row]]
    """Called when the page is first shown: listing fonts and voices takes a while."""


PAGES = (
    Page("Suggestions", "bubble", _suggestions),
    Page("Typing", "edit", _typing),
    Page("Page", "page", _page),
    Page("Cleanup", "clean", _cleanup),
    Page("Voice", "microphone", _voice),
    Page("Access", "pointer", _access),
    Page("Learning", "book", _learning),
)
