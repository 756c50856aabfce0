"""Which keys take a suggestion, on every layout."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from oracle_desktop.text.tokens import typed_word
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.suggestions.caret import line_before

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
ENTER = (_Key.Key_Return, _Key.Key_Enter)
NUMBERS = 9

_AZERTY_ROWS = ("&é\"'(-è_ç", "&é\"'(§è!ç")
"""What the digit keys give without Shift, in France and in Belgium."""
_MAC_DIGIT_KEYS = (18, 19, 20, 21, 23, 22, 26, 28, 25)
_HINTS = {
    "tab": "Start typing, and press Tab to take a suggestion.",
    "enter": "Start a word, and press Enter to take a suggestion.",
    "right": "Start typing, and press the right arrow to take a suggestion.",
    "none": "Start typing, and click a suggestion to take it.",
}


def hint(accept_key: str) -> str:
    """Return what the empty page says."""
    return _HINTS[accept_key]


def number_keys_label(number_keys: str) -> str:
    """Name a choice of number keys as this platform's keyboards do."""
    on_macos = {"alt": "Control", "ctrl": "Cmd"} if sys.platform == "darwin" else {}
    held = on_macos.get(number_keys, number_keys.title())
    return "F1 to F9" if number_keys == "function" else f"{held}+1 to {held}+9"


def is_bare(event: QKeyEvent) -> bool:
    return not event.modifiers() & ~_Modifier.KeypadModifier


def character_of(event: QKeyEvent) -> str:
    """Return the one character that a key types, if any."""
    text = "\n" if event.key() in ENTER else event.text()
    return text if len(text) == 1 and (text.isprintable() or text.isspace()) else ""


def accepts(event: QKeyEvent, accept_key: str, editor: Editor) -> bool:
    """Say whether `event` takes the first suggestion, where the key may also have its usual job."""
    if not is_bare(event):
        return False
    if accept_key == "tab" and event.key() == _Key.Key_Tab:
        return bool(line_before(editor).strip()) or not len(editor.mirror)
    if accept_key == "enter" and event.key() in ENTER:
        return bool(typed_word(line_before(editor)))
    return (
        accept_key == "right" and event.key() == _Key.Key_Right and editor.after_caret()[:1] in "\n"
    )


def numbered_place(event: QKeyEvent, number_keys: str) -> int | None:
    """Return the place in the bar, from 0, that `event` chooses by its number."""
    if number_keys == "function":
        place = event.key() - _Key.Key_F1
        return place if is_bare(event) and 0 <= place < NUMBERS else None
    # On macOS, Option and a digit type "#", "@" or "[". Qt calls the Control key there Meta.
    alt = _Modifier.MetaModifier if sys.platform == "darwin" else _Modifier.AltModifier
    held = event.modifiers() & ~_Modifier.ShiftModifier  # Some layouts need Shift for a digit.
    if held != (alt if number_keys == "alt" else _Modifier.ControlModifier):
        return None
    place = event.key() - _Key.Key_1
    if not 0 <= place < NUMBERS:
        return _place_in_digit_row(event)
    composed = character_of(event).strip() and not event.text().isdigit()
    return None if composed else place


def _place_in_digit_row(event: QKeyEvent) -> int | None:
    """Find a key that gives no digit on this layout by where it is on the keyboard."""
    if sys.platform == "darwin":
        code, row = event.nativeVirtualKey(), list(_MAC_DIGIT_KEYS)
    else:
        first = 2 if sys.platform == "win32" else 10
        code, row = event.nativeScanCode(), list(range(first, first + NUMBERS))
    if code:
        return row.index(code) if code in row else None
    # A remote desktop or an on-screen keyboard may send no key code.
    letter = chr(event.key()).lower() if event.key() <= sys.maxunicode else "\0"
    return next((layout.index(letter) for layout in _AZERTY_ROWS if letter in layout), None)
