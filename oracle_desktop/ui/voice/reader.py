"""Reads aloud, and marks what is being read.

The engine is given one sentence at a time, taken from the editor as it then stands. So reading
begins at once in any document, the user can go on typing, and even an engine that reports no
words shows its place.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.text.sentences import sentences
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.markdown import without_marks
from oracle_desktop.ui.editor.marks import Kind, Mark, Span
from oracle_desktop.ui.editor.mirror import Positions

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech

    from oracle_desktop.ui.voice.read_voices import Synthesizer

_LONGEST_SENTENCE = 1000
"""Dictation with no full stops is read in pieces of this length."""
_FASTEST = CHOICES["speech_rate"][-1]


def _synthesizer() -> "Synthesizer":
    from oracle_desktop.ui.voice.read_voices import synthesizer

    return synthesizer()


def voices() -> dict[str, str]:
    """Return the name to show for each value of the setting `voice`."""
    try:
        return {name: name for name in _synthesizer().voices}
    except OracleError:  # Reading says why.
        return {}


def _sentences(editor: Editor, start: int, end: int) -> list[Span]:
    text = editor.text(start, end)
    to_qt = Positions(text, start).to_qt
    return [(to_qt(first), to_qt(last)) for first, last in sentences(text)]


class Reader(QObject):
    switched = Signal()
    """Reading began or ended."""
    failed = Signal(str)

    def __init__(self, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._preferences = preferences
        self._window = window
        self._editor: Editor
        self._synthesizer: Synthesizer | None = None
        self.reading = False
        self._heard = False
        """Whether the engine has begun on what it was last given. Some say so only later."""
        self._rest: Mark | None = None
        self._sentence: Mark | None = None
        self._last_suggestion: tuple[Sequence[str], int] = (), 0
        self._next_timer = QTimer(self, singleShot=True, interval=0)
        self._next_timer.timeout.connect(self._read_next)

    def follow(self, editor: Editor) -> None:
        self.stop()
        self._editor = editor

    def toggle(self) -> None:
        """Stop, or read the selection, or read on from the caret's sentence."""
        start, end = self._editor.selection()
        if self.reading:
            self.stop()
        elif start < end:
            self._read(start, end)
        else:
            at_the_end = not self._editor.after_caret().strip()
            self._read(0 if at_the_end else self._sentence_at(start)[0], len(self._editor.mirror))

    def read_sentence(self) -> None:
        """Read the sentence at the caret, or the one just finished."""
        self._read(*self._sentence_at(self._editor.selection()[0]))

    def read_document(self) -> None:
        self._read(0, len(self._editor.mirror))

    def read_suggestion(self, offered: Sequence[str]) -> None:
        """Say the first of the suggestions, and the next each time that it is asked again."""
        before, place = self._last_suggestion
        place = (place + 1) % len(offered) if offered and offered == before else 0
        self._last_suggestion = offered, place
        self.say(f"{place + 1}. {offered[place]}" if offered else "No suggestions")

    @Slot(str)
    def say_pointed(self, suggestion: str) -> None:
        """Say a suggestion that the pointer has come to, unless the text is being read."""
        if self._preferences.now.read_pointed and self._rest is None:
            self.say(suggestion)

    def say(self, text: str) -> None:
        """Say words that are not in the document."""
        if self._begin():
            self._speak(text)

    def _sentence_at(self, caret: int) -> Span:
        near = self._editor.whole_words(caret - _LONGEST_SENTENCE, caret + _LONGEST_SENTENCE)
        spans = _sentences(self._editor, *near) or [(caret, caret)]
        return max((span for span in spans if span[0] <= caret), default=spans[0])

    def _read(self, start: int, end: int) -> None:
        if start == end:
            self.failed.emit("There is nothing to read here.")
        elif self._begin():
            self._rest = Mark(self._editor.document(), (start, end), grows=True)
            self._read_next()

    def _begin(self) -> bool:
        self.stop()
        if self._synthesizer is None:
            try:
                with busy(self._window, "Starting the voice", at_once=True):
                    self._synthesizer = _synthesizer()
            except OracleError as error:
                self.failed.emit(str(error))
                return False
            self._synthesizer.engine.stateChanged.connect(self._follow_state)
            self._synthesizer.engine.sayingWord.connect(self._follow_word)
        self.reading = True
        self._editor.installEventFilter(self)
        self.switched.emit()
        return True

    @Slot()
    def stop(self) -> None:
        if self.reading and self._synthesizer:
            self.reading, self._rest, self._sentence = False, None, None
            self._next_timer.stop()
            engine = self._synthesizer.engine
            # Speech Dispatcher stops every program's speech, a screen reader's too.
            if not (self._heard and engine.state() == engine.State.Ready):
                engine.stop()
            self._editor.marks.set(Kind.SPOKEN)
            self._editor.removeEventFilter(self)
            self.switched.emit()

    def _next_sentence(self, rest: Mark) -> Span | None:
        start, end = rest.span
        while start < end:
            reach = min(end, self._editor.whole_words(start, start + _LONGEST_SENTENCE)[1])
            if spans := _sentences(self._editor, start, reach):
                rest.move(spans[0][1], end)
                return spans[0]
            start = reach
        return None

    @Slot()
    def _read_next(self) -> None:
        span = self._next_sentence(self._rest) if self._rest else None
        if span is None:
            self.stop()
            return
        self._mark(span)
        self._sentence = Mark(self._editor.document(), span)
        text = self._editor.text(*span)
        self._speak(without_marks(text) if self._editor.is_markdown else text)

    def _speak(self, text: str) -> None:
        assert self._synthesizer
        (engine, voices), settings = self._synthesizer, self._preferences.now
        voice = voices.get(settings.voice) or next(iter(voices.values()))
        engine.setVoice(voice)
        engine.setRate(settings.speech_rate / _FASTEST)
        self._heard = False
        if engine.voice() == voice:  # Another might be an online one.
            engine.say(text.replace("\n", " "))
        elif self.reading:
            self._fail(f"the voice {voice.name()} cannot be used")

    def _fail(self, reason: str) -> None:
        """An engine that has failed stays so. The next reading starts another."""
        from oracle_desktop.ui.voice.read_voices import discard_synthesizer

        self.stop()
        self._synthesizer = None
        discard_synthesizer()
        self.failed.emit(f"Reading aloud stopped: {reason}.")

    def _mark(self, span: Span) -> None:
        """Mark what is being said. Keep it on screen, unless the user has scrolled away."""
        editor = self._editor
        first, last = editor.visible_span()
        shown = editor.marks[Kind.SPOKEN]
        if self._sentence is None or any(first <= mark.start <= last for mark in shown):
            editor.reveal(*span)
        editor.marks.set(Kind.SPOKEN, [span])

    def _follow_state(self, state: "QTextToSpeech.State") -> None:
        if not (self.reading and self._synthesizer):
            return
        engine = self._synthesizer.engine
        if state == engine.State.Error:
            self._fail(engine.errorString().rstrip("."))
        elif state == engine.State.Speaking:
            self._heard = True
        elif state == engine.State.Ready and self._heard:
            self._next_timer.start()

    def _follow_word(self, _word: str, _utterance: int, start: int, length: int) -> None:
        if self._sentence and self._sentence.holds:
            start += self._sentence.start
            self._mark((start, min(start + length, self._sentence.end)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.stop()
            return True
        return False
