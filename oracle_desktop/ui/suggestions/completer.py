"""Asks for suggestions as the caret moves, shows them, and inserts the one that is taken."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal, SignalInstance, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from oracle_desktop import Oracle, Suggestion
from oracle_desktop.text.spacing import gives_way, insertion, needs_space
from oracle_desktop.text.tokens import typed_word, word_key
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import units
from oracle_desktop.ui.suggestions.suggestion_bar import SuggestionBar
from oracle_desktop.ui.workers.engine import Engine

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
NUMBER_KEYS = {
    "alt": (_Modifier.AltModifier, _Key.Key_1),
    "ctrl": (_Modifier.ControlModifier, _Key.Key_1),
    "function": (_Modifier.NoModifier, _Key.Key_F1),
}
_ENTER = (_Key.Key_Return, _Key.Key_Enter)


class Completer(QObject):
    asked = Signal()
    shown = Signal()
    saved_changed = Signal(int)

    def __init__(self, engine: Engine, preferences: Preferences, page: QWidget) -> None:
        super().__init__(page)
        self._engine = engine
        self._preferences = preferences
        self._page = page
        self.inline, self.docked = (
            SuggestionBar(page, docked=False),
            SuggestionBar(page, docked=True),
        )
        self.suggestions: list[Suggestion] = []
        self.keys_saved = 0
        self._editor: Editor
        self._attached = False
        self._number, self._requested, self._answered = 0, -1, -1
        self._phrase: list[str] = []
        self._ghost_words = 0
        self._dismissed = False
        self._wanted: str | None = None
        """A word that was taken while the bar still showed the answer for older text."""
        self._space: tuple[int, int] | None = None
        """The revision and position at which the last character is an automatic space."""
        self._takings: list[tuple[int, int]] = []
        """For each word taken, the depth of the undo stack after it and the keys it saved."""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._ask)
        for bar in (self.inline, self.docked):
            bar.chosen.connect(self.take)
            bar.menu_requested.connect(self._show_menu)
        engine.suggestions.answered.connect(self._receive)
        engine.suggestions.continued.connect(self._extend)
        for signal in (engine.reopened, engine.profile_changed, preferences.changed):
            signal.connect(self.refresh)

    @property
    def bar(self) -> SuggestionBar:
        return self.docked if self._preferences.now.bar_is_docked else self.inline

    @property
    def is_current(self) -> bool:
        return self._answered == self._number

    def attach(self, editor: Editor) -> None:
        if self._attached:
            self._editor.removeEventFilter(self)
            for signal, slot in self._links():
                signal.disconnect(slot)
        self._editor, self._attached = editor, True
        editor.installEventFilter(self)
        for signal, slot in self._links():
            signal.connect(slot)
        self._space, self._takings, self._dismissed = None, [], False
        self._show([])
        self.refresh()

    def _links(self) -> list[tuple[SignalInstance, Callable[..., None]]]:
        editor = self._editor
        moves = editor.cursorPositionChanged, editor.selectionChanged, editor.composing
        return [
            *((signal, self.refresh) for signal in moves),
            (editor.edited, self._edited),
            (editor.key_handled, self._ask),  # The answer is then worked out while Qt paints.
            (editor.verticalScrollBar().valueChanged, self._place),
        ]

    @Slot()
    def _edited(self) -> None:
        self._dismissed = False
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        """Take what is showing to be stale, and ask again once this event is over."""
        self._number += 1
        self._wanted, self._phrase = None, []
        self._ghost_words = self._editor.show_ghost([])
        self._soon.start()

    @Slot()
    def _ask(self) -> None:
        if self._requested == self._number:
            return
        self._requested, editor = self._number, self._editor
        while self._takings and self._takings[-1][0] > editor.document().availableUndoSteps():
            self._count(-self._takings.pop()[1])
        if self._dismissed or editor.textCursor().hasSelection() or editor.is_composing():
            self._receive(self._number, [])
        else:
            self._engine.ask(self._number, editor.before_caret())
        self.asked.emit()

    @Slot(int, object)
    def _receive(self, number: int, suggestions: list[Suggestion]) -> None:
        if number != self._number:
            return
        self._answered = number
        self._phrase = [first.text for first in suggestions[:1] if first.confident]
        self._show(suggestions)
        if self._preferences.now.announce:
            self.announce()
        self.shown.emit()
        texts = [suggestion.text for suggestion in suggestions]
        if self._wanted in texts:
            self.take(texts.index(self._wanted))

    @Slot(int, str)
    def _extend(self, number: int, word: str) -> None:
        if number == self._number:
            self._phrase.append(word)
            self._show_ghost()

    def _show(self, suggestions: list[Suggestion]) -> None:
        self.suggestions = suggestions
        self.bar.slots = self._preferences.now.suggestions
        self.bar.offer(suggestions)
        self.docked.setVisible(self.bar is self.docked)
        self._place()

    @Slot()
    def _place(self) -> None:
        editor = self._editor
        self._show_ghost()
        if self.bar is self.docked:
            self.inline.hide()
            return
        line = editor.cursorRect().translated(editor.viewport().mapTo(self._page, QPoint()))
        line.setLeft(line.left() - editor.fontMetrics().horizontalAdvance(self._typed()))
        self.inline.follow(line, QRect(editor.mapTo(self._page, QPoint()), editor.size()))
        self.inline.raise_()

    def _typed(self) -> str:
        return typed_word(self._line_before())

    def _line_before(self) -> str:
        position = self._editor.textCursor().position()
        return self._editor.text(position - 400, position).rpartition("\n")[2]

    def _show_ghost(self) -> None:
        words = []
        if (
            self._phrase
            and self._preferences.now.ghost_text
            and self._editor.textCursor().atBlockEnd()
        ):
            typed, first = self._typed(), self._phrase[0]
            if word_key(first).startswith(word_key(typed)):
                gap = " " * (not typed and needs_space(self._line_before()))
                words = [gap + first[len(typed) :], *self._phrase[1:]]
        self._ghost_words = self._editor.show_ghost(words)

    @Slot(int)
    def take(self, place: int) -> None:
        """Insert a suggestion. One for older text waits to see whether it still stands."""
        if place < len(self.suggestions):
            suggestion = self.suggestions[place]
            if self.is_current:
                self.insert(suggestion.text, snippet=suggestion.snippet)
            else:
                self._wanted = suggestion.text

    def take_phrase(self) -> None:
        if self._ghost_words > 1:
            self.insert(" ".join(self._phrase[: self._ghost_words]))
        else:
            self.take(0)

    def insert(self, words: str, *, snippet: bool = False) -> None:
        editor = self._editor
        if editor.textCursor().hasSelection():
            editor.write(words)
            return
        change = insertion(
            self._line_before(),
            editor.after_caret(),
            words,
            auto_space=self._preferences.now.auto_space,
        )
        editor.write(
            change.text,
            units(change.removed_before),
            units(change.removed_after),
            typed=not snippet,
        )
        self._space = (editor.revision, editor.textCursor().position()) if change.spaced else None
        saved = len(change.text) - len(change.removed_before) - len(change.removed_after) - 1
        self._takings.append((editor.document().availableUndoSteps(), saved))
        self._count(saved)
        editor.setFocus()
        self._ask()

    def _count(self, keys: int) -> None:
        self.keys_saved += keys
        self.saved_changed.emit(max(self.keys_saved, 0))

    def dismiss(self) -> None:
        self._dismissed = True
        self.refresh()
        self._ask()

    def announce(self) -> None:
        words = ", ".join(
            f"{number} {found.text}" for number, found in enumerate(self.suggestions, 1)
        )
        QAccessible.updateAccessibility(
            QAccessibleAnnouncementEvent(self._editor, words or "No suggestions")
        )

    def never_suggest(self, suggestion: Suggestion | None = None) -> None:
        """Forget a suggested word, by default the first."""
        for found in [suggestion] if suggestion else self.suggestions[:1]:
            if not found.snippet:
                self._engine.change_profile(partial(Oracle.forget, word=found.text))

    @Slot(int, QPoint)
    def _show_menu(self, place: int, where: QPoint) -> None:
        if place < len(self.suggestions) and not self.suggestions[place].snippet:
            found, menu = self.suggestions[place], QMenu(self._page)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(
                literal(f"Never suggest “{found.text}”"), lambda: self.never_suggest(found)
            )
            menu.popup(where)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize:
            self.refresh()
        elif isinstance(event, QKeyEvent) and not self._editor.is_composing():
            if kind == QEvent.Type.KeyPress:
                return self._take_key(event) or self._give_way(event)
            if kind == QEvent.Type.ShortcutOverride and self._numbered(event) is not None:
                event.accept()
                return True
        return False

    def _numbered(self, event: QKeyEvent) -> int | None:
        modifier, first = NUMBER_KEYS[self._preferences.now.number_keys]
        place = event.key() - first
        # Some layouts need Shift for a digit.
        held = (
            event.modifiers() & ~_Modifier.ShiftModifier
            if first == _Key.Key_1
            else event.modifiers()
        )
        return place if held == modifier and 0 <= place < 9 else None

    def _take_key(self, event: QKeyEvent) -> bool:
        key, choice = event.key(), self._preferences.now.accept_key
        bare = not event.modifiers() & ~_Modifier.KeypadModifier
        if (place := self._numbered(event)) is not None:
            self.take(place)
        elif not self.suggestions or self._editor.textCursor().hasSelection():
            return False
        elif key == _Key.Key_Escape:
            self.dismiss()
        elif key == _Key.Key_Backtab and self._ghost_words:
            self.take_phrase()
        elif bare and (
            (choice == "tab" and key == _Key.Key_Tab and self._line_before().strip())
            or (choice == "enter" and key in _ENTER and self._typed())
            or (
                choice == "right"
                and key == _Key.Key_Right
                and self._editor.after_caret()[:1] in "\n"
            )
        ):
            self.take(0)
        else:
            return False
        return True

    def _give_way(self, event: QKeyEvent) -> bool:
        """Let a space, a line end or punctuation take the place of an automatic space."""
        editor, cursor = self._editor, self._editor.textCursor()
        if self._space != (editor.revision, cursor.position()) or cursor.hasSelection():
            return False
        typed = "\n" if event.key() in _ENTER else event.text()
        if typed != " " and not gives_way(self._line_before(), typed):
            return False
        self._space = None
        if self._takings:
            depth, saved = self._takings.pop()
            self._takings.append((depth, saved - 1))
            self._count(-1)
        if typed != " ":
            editor.write(typed, before=1, typed=True)
        return True
