"""Asks for suggestions as the caret moves, shows them, and acts on the keys that take them.

Each change of the text or caret gets a number. The bar changes once for each number, when its
answer comes, so it never changes under the user's finger.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal, SignalInstance, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from oracle_desktop import Oracle, Suggestion
from oracle_desktop.text.editing.endings import Inflection
from oracle_desktop.text.spacing import needs_space
from oracle_desktop.text.tokens import typed_word, word_key
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import literal
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.suggestions import keys
from oracle_desktop.ui.suggestions.caret import line_before
from oracle_desktop.ui.suggestions.savings import KeysSaved
from oracle_desktop.ui.suggestions.suggestion_bar import FIRST_ENDING, SuggestionBar, ending_place
from oracle_desktop.ui.suggestions.writer import Writer
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.suggestion_thread import NO_ANSWER, Answer

_Key = Qt.Key

Source = Callable[[Editor], tuple[int, int, list[str]] | None]
"""Gives a span at the caret and the bar's choices for it, or None to leave it to suggestions."""


class Completer(QObject):
    asked = Signal()
    shown = Signal()
    settled = Signal(int)
    """A choice from one of `sources` was written at this position."""
    saved_changed = Signal(int)

    def __init__(self, engine: Engine, preferences: Preferences, page: QWidget) -> None:
        super().__init__(page)
        self._engine = engine
        self._preferences = preferences
        self._page = page
        self.inline = SuggestionBar(page, docked=False)
        self.docked = SuggestionBar(page, docked=True)
        self.sources: list[Source] = []
        self.suggestions: list[Suggestion] = []
        self.endings: list[Inflection] = []
        self._span: tuple[int, int] | None = None
        """What the choices replace, if they came from one of `sources`."""
        self._saved = KeysSaved(self)
        self._editor: Editor
        self._writer: Writer
        self._attached = False
        self._number, self._requested, self._answered = 0, -1, -1
        self._phrase: list[str] = []
        self._ghost_words = 0
        self._dismissed = False
        self._wanted: str | None = None
        """A word that was taken while the bar still showed the answer for older text."""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._ask)
        self._saved.changed.connect(self.saved_changed)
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
        self._editor, self._attached, self._dismissed = editor, True, False
        self._writer = Writer(editor, self._preferences, self._saved)
        self._saved.change_document()
        editor.installEventFilter(self)
        for signal, slot in self._links():
            signal.connect(slot)
        self._show(NO_ANSWER)
        self.refresh()

    def _links(self) -> list[tuple[SignalInstance, Callable[..., None]]]:
        editor = self._editor
        moves = editor.cursorPositionChanged, editor.selectionChanged, editor.composing
        return [
            *((signal, self.refresh) for signal in moves),
            (editor.edited, self._edited),
            (editor.key_handled, self._after_key),
            (editor.verticalScrollBar().valueChanged, self._place),
        ]

    @Slot()
    def _edited(self) -> None:
        self._dismissed = False
        self.refresh()

    @Slot()
    def _after_key(self) -> None:
        self._writer.aids.after_key()
        self._ask()  # The answer is then worked out while Qt paints.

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
        self._requested, editor, self._span = self._number, self._editor, None
        self._saved.follow_undo(editor.document().availableUndoSteps())
        if self._dismissed or editor.textCursor().hasSelection() or editor.is_composing():
            self._receive(self._number, NO_ANSWER)
        elif supplied := next(filter(None, (source(editor) for source in self.sources)), None):
            self._span, choices = supplied[:2], supplied[2][: self._preferences.now.suggestions]
            self._receive(self._number, Answer([Suggestion(text, 0) for text in choices], []))
        else:
            self._engine.ask(self._number, editor.before_caret(), self._writer.just_took_a_word)
        self.asked.emit()

    @Slot(int, object)
    def _receive(self, number: int, answer: Answer) -> None:
        if number != self._number:
            return
        self._answered = number
        self._show(answer)
        if self._preferences.now.announce:
            self.announce()
        self.shown.emit()
        for place, word in self._choices().items():
            if word == self._wanted:
                self.take(place)

    @Slot(int, str)
    def _extend(self, number: int, word: str) -> None:
        if number == self._number:
            self._phrase.append(word)
            self._show_ghost()

    def _choices(self) -> dict[int, str]:
        """Return the words on offer, by their place in the bar."""
        words = {place: found.text for place, found in enumerate(self.suggestions)}
        return words | {ending_place(ending): word for ending, word in self.endings}

    def _show(self, answer: Answer) -> None:
        settings, self.endings = self._preferences.now, answer.endings
        self.suggestions = answer.suggestions[: FIRST_ENDING if self.endings else None]
        self._phrase = [first.text for first in self.suggestions[:1] if first.confident]
        self._editor.setPlaceholderText(keys.hint(settings.accept_key))
        self.bar.offer(self.suggestions, self.endings, settings.suggestions, settings.endings)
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
        typed = typed_word(line_before(editor))
        line.setLeft(line.left() - editor.fontMetrics().horizontalAdvance(typed))
        self.inline.follow(line, QRect(editor.mapTo(self._page, QPoint()), editor.size()))
        self.inline.raise_()

    def _show_ghost(self) -> None:
        words, editor = [], self._editor
        if self._phrase and self._preferences.now.ghost_text and editor.textCursor().atBlockEnd():
            line, first = line_before(editor), self._phrase[0]
            typed = self.suggestions[0].replaces or typed_word(line)
            if word_key(first).startswith(word_key(typed)):
                gap = " " * (not typed and needs_space(line))
                words = [gap + first[len(typed) :], *self._phrase[1:]]
        self._ghost_words = editor.show_ghost(words)

    @Slot(int)
    def take(self, place: int) -> None:
        """Take what has this place in the bar. One for older text waits to see if it stands."""
        word = self._choices().get(place)
        if word is None or not self.is_current:
            self._wanted = word
        elif self._span:
            start, end = self._span
            self._editor.replace([(start, end, word)])
            self.settled.emit(start)
            self.refresh()
            self._editor.setFocus()
        elif place < len(self.suggestions):
            self._write(self.suggestions[place])
        else:
            self._writer.inflect(word)
            self._ask()

    def take_phrase(self) -> None:
        if self._ghost_words > 1:
            phrase = " ".join(self._phrase[: self._ghost_words])
            self._write(self.suggestions[0]._replace(text=phrase))
        else:
            self.take(0)

    def insert(self, words: str) -> None:
        self._write(Suggestion(words, 1))

    def _write(self, suggestion: Suggestion) -> None:
        self._writer.take(suggestion)
        self._editor.setFocus()
        self.refresh()  # Its endings are new, even if the word was all there.
        self._ask()

    def dismiss(self) -> None:
        self._dismissed = True
        self.refresh()
        self._ask()

    def announce(self) -> None:
        words = ", ".join(f"{place + 1} {word}" for place, word in self._choices().items())
        event = QAccessibleAnnouncementEvent(self._editor, words or "No suggestions")
        QAccessible.updateAccessibility(event)

    def never_suggest(self, suggestion: Suggestion | None = None) -> None:
        """Forget a suggested word, by default the first."""
        for found in [suggestion] if suggestion else self.suggestions[:1]:
            if not (found.snippet or self._span):
                self._engine.change_profile(partial(Oracle.forget, word=found.text))

    @Slot(int, QPoint)
    def _show_menu(self, place: int, where: QPoint) -> None:
        if place < len(self.suggestions) and not (self.suggestions[place].snippet or self._span):
            found, menu = self.suggestions[place], QMenu(self._page)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            text = literal(f"Never suggest “{found.text}”")
            menu.addAction(text, lambda: self.never_suggest(found))
            menu.popup(where)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize:
            self.refresh()
        elif kind == QEvent.Type.InputMethod:
            self._writer.seam.before_edit()
        elif isinstance(event, QKeyEvent) and not self._editor.is_composing():
            place = keys.numbered_place(event, self._preferences.now.number_keys)
            if kind == QEvent.Type.ShortcutOverride and place is not None:
                event.accept()
                return True
            if kind == QEvent.Type.KeyPress:
                if place is not None:
                    self.take(place)
                return place is not None or self._take_key(event) or self._type_key(event)
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        key, editor = event.key(), self._editor
        if not self._choices() or editor.textCursor().hasSelection():
            return False
        if key in (_Key.Key_Tab, _Key.Key_Backtab) and editor.claims_tab:
            return False
        if key == _Key.Key_Escape:
            self.dismiss()
            return not editor.fields.active
        if key == _Key.Key_Backtab and self._ghost_words:
            self.take_phrase()
            return True
        accepts = self.suggestions and keys.accepts(event, self._preferences.now.accept_key, editor)
        if accepts:
            self.take(0)
        return bool(accepts)

    def _type_key(self, event: QKeyEvent) -> bool:
        if event.text() or event.key() in (_Key.Key_Backspace, _Key.Key_Delete):
            self._writer.seam.before_edit(event)
        if self._writer.aids.give_way(event):
            self._saved.lose_space()
            return True
        return self._writer.aids.before_key(event)
