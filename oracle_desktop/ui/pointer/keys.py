"""Which on-screen key is where, and what each one sends."""

import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

_Key, _Standard = Qt.Key, QKeySequence.StandardKey
_NO_MODIFIER = Qt.KeyboardModifier.NoModifier


class Stroke(NamedTuple):
    """What a real key would send."""

    code: int
    text: str = ""
    modifiers: Qt.KeyboardModifier = _NO_MODIFIER
    moves: bool = False
    """It moves the caret, and so selects if Shift is on."""


class Layer(Enum):
    """The three rows of characters, which Shift makes capitals where it can."""

    LETTERS = ("qwertyuiop", "asdfghjkl'", "zxcvbnm,.?")
    SYMBOLS = ("1234567890", "@#£$€%&*()", '":;/=+_,.?')
    ACCENTS = ("áàâäãåæçéè", "êëíìîïłñóò", "ôöõøœßúùûü")


_SHIFTED_SYMBOLS = ("[]{}<>|\\^~", "`°±×÷½µ§©•", "“”‘’–—…¥¿¡")


class Shift(Enum):
    OFF = auto()
    ONCE = auto()
    LOCKED = auto()


class Switch(Enum):
    """A key that changes how the keyboard or the pointer works."""

    SHIFT = auto()
    DWELL = auto()
    CARET = auto()


class Key(NamedTuple):
    name: str
    """For a screen reader."""
    does: Stroke | Layer | Switch
    face: str = ""
    icon: str = ""
    width: float = 1
    indent: float = 0
    """Empty space before it. This and `width` are in widths of a letter."""
    repeats: bool = False


COLUMNS = 15.3
_APART = 0.3
_TAB = Stroke(_Key.Key_Tab, "\t")
_BACK_TAB = Stroke(_Key.Key_Backtab, "", Qt.KeyboardModifier.ShiftModifier)


def _character(character: str) -> Key:
    shift = Qt.KeyboardModifier.ShiftModifier if character.isupper() else _NO_MODIFIER
    name = character if character.isalnum() else unicodedata.name(character).capitalize()
    return Key(name, Stroke(ord(_capital(character)), character, shift), face=character)


def _capital(character: str) -> str:
    return character.upper() if len(character.upper()) == 1 else character  # Not "SS" for "ß".


def _standard(keys: QKeySequence.StandardKey, *, moves: bool = False) -> Stroke:
    """Return the stroke that this desktop uses for `keys`."""
    chord = QKeySequence(keys)[0]  # type: ignore[index]
    return Stroke(chord.key(), "", chord.keyboardModifiers(), moves)


def _arrow(name: str, code: Qt.Key, indent: float = 0) -> Key:
    icon = f"chevron-{name.lower()}"
    return Key(name, Stroke(code, moves=True), icon=icon, indent=indent, repeats=True)


def _layer(layer: Layer, showing: Layer, name: str, face: str) -> Key:
    if layer is showing:
        return Key("Letters", Layer.LETTERS, "abc", width=1.5)
    return Key(name, layer, face, width=1.5)


def rows(layer: Layer, shift: Shift) -> list[list[Key]]:
    """Return the keys. Every layer has the same shape, so that no target ever moves."""
    lines: tuple[str, ...] = layer.value
    if shift is not Shift.OFF:
        capitals = tuple("".join(map(_capital, line)) for line in lines)
        lines = _SHIFTED_SYMBOLS if layer is Layer.SYMBOLS else capitals
    top, middle, bottom = ([*map(_character, line)] for line in lines)
    line_start = _standard(_Standard.MoveToStartOfLine, moves=True)
    shift_icon = "caps-lock" if shift is Shift.LOCKED else "shift"
    return [
        [
            *top,
            Key("Backspace", Stroke(_Key.Key_Backspace, "\b"), "", "backspace", 2, repeats=True),
            Key("Undo", _standard(_Standard.Undo), icon="undo", indent=_APART),
            Key("Redo", _standard(_Standard.Redo), icon="redo"),
            Key("Dwell to click", Switch.DWELL, icon="timer"),
        ],
        [
            middle[0]._replace(indent=0.4),
            *middle[1:],
            Key("Enter", Stroke(_Key.Key_Return, "\r"), icon="enter", width=1.6),
            Key("Escape", Stroke(_Key.Key_Escape), "Esc", indent=_APART),
            Key("Tab", _TAB if shift is Shift.OFF else _BACK_TAB, "Tab"),
            Key("Place the caret by dwelling", Switch.CARET, icon="pointer"),
        ],
        [
            Key("Shift", Switch.SHIFT, icon=shift_icon),
            *bottom,
            _character("!"),
            Key("Start of the line", line_start, icon="line-start", indent=_APART),
            _arrow("Up", _Key.Key_Up),
            Key(
                "End of the line", _standard(_Standard.MoveToEndOfLine, moves=True), "", "line-end"
            ),
        ],
        [
            _layer(Layer.SYMBOLS, layer, "Digits and symbols", "123"),
            _layer(Layer.ACCENTS, layer, "Accented letters", "àéñ"),
            _character('"'),
            Key("Space", Stroke(_Key.Key_Space, " "), width=4),
            _character(":"),
            _character("-"),
            Key("Delete a word", _standard(_Standard.DeleteStartOfWord), "word", "backspace", 2),
            _arrow("Left", _Key.Key_Left, _APART),
            _arrow("Down", _Key.Key_Down),
            _arrow("Right", _Key.Key_Right),
        ],
    ]
