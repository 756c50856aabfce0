"""Makes the automatic capitals and spaces in one editor, and takes them back."""

from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from oracle_desktop.text.editing.automatic import Aid, AutomaticKeys, Rewrite, type_out
from oracle_desktop.text.prose import Kind, kind_at_end
from oracle_desktop.text.spacing import gives_way
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import units
from oracle_desktop.ui.suggestions.caret import Spot, line_before, spot
from oracle_desktop.ui.suggestions.keys import character_of, is_bare

_ERASE = "\b"


class TypingAids:
    """A key is typed as usual. What is automatic follows it, as an undo step of its own."""

    def __init__(self, editor: Editor, preferences: Preferences) -> None:
        self._editor = editor
        self._preferences = preferences
        self._automatic = AutomaticKeys(self._in_prose)
        self._pressed: tuple[str, str, Spot] | None = None
        """The key that the editor is handling, and the line and spot before it."""
        self._followed: Spot | None = None
        self._rewritten: Spot | None = None
        self._spaced: Spot | None = None

    def note_automatic_space(self) -> None:
        """Note that the character before the caret is the space after a taken word."""
        self._spaced = spot(self._editor)

    def parted(self, before: str, word: str) -> str:
        """Return a taken `word` with the space that it lacks if `before` ends in a mark."""
        if before[-1:] not in tuple(".,;:?!") or not self._in_prose():
            return word
        written = type_out(word + " ", self._aids(), before)[len(before) : -1]
        return written if written.lower() == f" {word}".lower() else word

    def _aids(self) -> list[Aid]:
        return [aid for aid in Aid if getattr(self._preferences.now, aid.value)]

    def give_way(self, event: QKeyEvent) -> bool:
        """Let a space, a line end or a mark take the place of an automatic space, if `event` is."""
        editor, typed = self._editor, character_of(event)
        if not typed or self._spaced != spot(editor):
            return False
        if typed != " " and not gives_way(line_before(editor), typed):
            return False
        self._spaced = None
        if typed == "\n" and is_bare(event):
            editor.new_line(1)
        elif typed != " ":
            editor.write(typed, before=1, typed=True)
        return True

    def before_key(self, event: QKeyEvent) -> bool:
        """Note a key that the editor is about to get. Return True if it must not get it."""
        editor, here = self._editor, spot(self._editor)
        erases = event.key() == Qt.Key.Key_Backspace and is_bare(event)
        if erases and here == self._rewritten:
            editor.undo()
            return True
        if here != self._followed:
            self._automatic.interrupt()
        key = _ERASE if erases else character_of(event)
        inside_a_word = editor.text(here[2], here[2] + 1).isalnum()
        self._pressed = (key, line_before(editor), here) if key and not inside_a_word else None
        return False

    def after_key(self) -> None:
        editor, pressed, self._pressed = self._editor, self._pressed, None
        if pressed is None:
            return
        key, line, (revision, start, _) = pressed
        if key == _ERASE and editor.selection()[0] == start - 1:
            self._automatic.erase()
        elif editor.revision != revision and editor.text(start, start + units(key)) == key:
            if rewrite := self._automatic.press(line, key, self._aids()):
                self._rewrite(rewrite, key, start + units(key))
        else:
            return
        self._followed = spot(editor)

    def _rewrite(self, rewrite: Rewrite, key: str, key_end: int) -> None:
        old, new = rewrite.old, rewrite.new
        if key == "\n":
            key_end -= 1
        elif key.isspace():  # It is replaced too, so that undo leaves the caret after it.
            old, new = old + key, new + key
        kept = next(place for place, pair in enumerate(zip_longest(old, new)) if pair[0] != pair[1])
        self._editor.replace([(key_end - units(old[kept:]), key_end, new[kept:])], typed=True)
        self._rewritten = None if rewrite.withdraws or key == "\n" else spot(self._editor)

    def _in_prose(self) -> bool:
        # Whether a run such as "done.next" is an address is for `AutomaticKeys` to settle.
        text = self._editor.before_caret().removesuffix("\n")
        return kind_at_end(text) in (None, Kind.ADDRESS)
