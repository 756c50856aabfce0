"""Runs cleanup in the background, and shows the review: running, answering, or finished."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QProgressBar, QPushButton, QScrollArea, QWidget

from oracle_desktop import Correction, Oracle
from oracle_desktop.errors import Progress
from oracle_desktop.formats.reading import subtitles_in
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import EmptyState, Panel, button, column, counted, holding
from oracle_desktop.ui.editor.marks import Mark
from oracle_desktop.ui.files.document import Document
from oracle_desktop.ui.review.key_button import KeyButton
from oracle_desktop.ui.review.queue import Queue
from oracle_desktop.ui.review.review import Pending, Review
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Job, Lane

_Key = Qt.Key
_SHORTEST_UNMARKED = 12
"""Words with no mark, from which on it is worth offering to restore sentences."""


class _Result(NamedTuple):
    corrections: list[Correction]
    lacks_marks: bool


def _lacks_marks(text: str) -> bool:
    from oracle_desktop.cleanup.rules.sentences import unmarked_paragraphs

    return any(len(words) >= _SHORTEST_UNMARKED for words in unmarked_paragraphs(text))


class ReviewPanel(Panel):
    def __init__(self, engine: Engine, preferences: Preferences, parent: QWidget) -> None:
        super().__init__("Review", parent)
        self._engine = engine
        self._preferences = preferences
        self._job: Job | None = None
        self._review: Review | None = None
        self._scope: tuple[Document, Mark] | None = None
        self.queue = Queue(self._add_word)
        self.restore = KeyButton("R", "No punctuation: Restore Sentences", self._restore_sentences)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Cleanup")
        self.stop = button("Stop", self.close)
        self.running = EmptyState(
            "clean", "Cleaning up…", "You can go on typing.\nEsc stops it.", self.stop
        )
        self.back = button("Back", self.queue.go_back)
        self.done = button("Close", self.close, kind="primary")
        self.finished = EmptyState("clean", "Nothing to review", "", self.back, self.done)
        self._escape = QShortcut(QKeySequence(_Key.Key_Escape), self)
        self._escape.activated.connect(self.close)
        body = column(self._progress, self.restore, self.running, self.queue, self.finished)
        body.setContentsMargins(Space.M, Space.XS, Space.M, Space.S)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setMinimumWidth(270)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(holding(body))
        self.setWidget(scroller)
        self._show(self.finished)

    @property
    def pending(self) -> list[Pending]:
        return self._review.pending if self._review else []

    def begin(self, document: Document) -> None:
        """Clean the selection, or the whole document."""
        start, end = document.selection()
        span = document.whole_words(start, end) if start < end else (0, len(document.mirror))
        self._start(document, span, self._preferences.now.restore_sentences)

    def _restore_sentences(self) -> None:
        if self._scope:
            self._start(self._scope[0], self._scope[1].span, sentences=True)

    def _start(self, document: Document, span: tuple[int, int], sentences: bool) -> None:
        self._end()
        self._review = review = Review(document, *span, self._engine.remember)
        self._scope = document, Mark(document.document(), span, grows=True)
        text, settings, (revision, heard) = review.text, self._preferences.now, document.confidences
        confidences = heard if revision == document.revision and not review.start else []

        def work(oracle: Oracle, progress: Progress) -> _Result:
            subtitles = subtitles_in(text)
            cleanup = oracle.clean(
                subtitles.text if subtitles else text,
                punctuation=settings.spoken_punctuation,
                capitals=settings.capitals,
                fillers=settings.remove_fillers,
                sentences=sentences,
                numbers=settings.write_numbers,
                confidences=confidences,
                progress=progress,
            )
            for notice in oracle.take_notices():
                self._engine.noticed.emit(notice)
            found = subtitles.in_source(cleanup.corrections) if subtitles else cleanup.corrections
            return _Result(found, not sentences and _lacks_marks(cleanup.text))

        self.queue.follow(review)
        review.changed.connect(self._show_answers)
        receive = partial(self._receive, review, document.revision)
        self._job = self._engine.run(
            Lane.LONG, work, receive, progress=self._advance, ended=partial(self._ended, review)
        )
        self._progress.setMaximum(0)
        self.subtitle.clear()
        self.restore.hide()
        self._show(self.running)
        self.show()
        self.raise_()

    def _show(self, page: QWidget) -> None:
        for each in (self.running, self.queue, self.finished):
            each.setVisible(each is page)
        self._progress.setVisible(page is self.running)
        self._escape.setEnabled(page is self.running)  # Wherever the focus is.

    def _advance(self, done: int, total: int) -> None:
        self._progress.setMaximum(total if done else 0)
        self._progress.setValue(done)

    def _ended(self, review: Review) -> None:
        """A result follows at once, unless the job failed."""
        if review is self._review:
            self.finished.say("info", "Cleanup could not finish", "Your text is as it was.")
            self.back.hide()
            self._show(self.finished)

    def _receive(self, review: Review, revision: int, result: _Result) -> None:
        self.restore.setVisible(result.lacks_marks)
        if review.editor.revision == revision and self.isVisible():  # Not in mid-sentence.
            self.done.setFocus()
        review.receive(result.corrections)

    @Slot()
    def _show_answers(self) -> None:
        if not (review := self._review):
            return
        focused = self.isAncestorOf(self.window().focusWidget() or self.window())
        left = review.found - review.accepted
        self.subtitle.setText(f"{len(review.pending):,} left" if review.pending else "")
        if not review.found:
            self.finished.say("done", "Nothing to correct", "Cleanup found no words to mend.")
        else:
            outcome = f"{counted(review.accepted, 'correction')} made, {left:,} passed over."
            self.finished.say("done", "All done", outcome)
        self.back.setVisible(review.can_go_back)
        self._show(self.queue if review.pending else self.finished)
        if focused:
            (self.queue if review.pending else self.done).setFocus()

    def _add_word(self, word: str) -> None:
        self._engine.change_profile(lambda oracle: oracle.profile.add_word(word))

    def _end(self) -> None:
        if self._job:
            self._job.cancel()
        self.queue.follow(None)
        if self._review:
            self._review.close()
        self._job = self._review = self._scope = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the keys that the page in view has no use for."""
        buttons: dict[int, QPushButton] = {
            _Key.Key_R: self.restore,
            _Key.Key_B: self.back,
            _Key.Key_Backspace: self.back,
            _Key.Key_Return: self.done,
            _Key.Key_Enter: self.done,
        }
        pressed = buttons.get(event.key())
        if event.key() == _Key.Key_Escape:
            self.close()
        elif pressed and pressed.isVisible():
            pressed.click()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._review and self._review.editor.isVisible():
            self._review.editor.setFocus()
        self._end()
        super().closeEvent(event)

    @Slot(Document)
    def follow(self, document: Document) -> None:
        """Show the review only while its document is in front."""
        if self._review:
            self.setVisible(self._review.editor is document)

    @Slot(Document)
    def release(self, document: Document) -> None:
        if self._review and self._review.editor is document:
            self._end()
            self.hide()
