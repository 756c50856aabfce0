"""Writes dictated text into one document, and remembers what can be taken back or replayed."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QObject

from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.marks import Kind, Mark, Span
from oracle_desktop.ui.editor.mirror import Positions, units

if TYPE_CHECKING:
    from oracle_desktop.speech.dictated import Dictated

_REACH = 200
"""Units read on each side of the caret."""
_REMEMBERED = 50
"""Utterances that can be taken back, one after another."""
_MOST_SOUND = 15 * 60 * SAMPLE_RATE
"""Samples kept for doubtful words. Past that the oldest lose their sound, but not their marks."""


class _Written(NamedTuple):
    place: Mark
    """Where it begins."""
    text: str
    replaced: str
    caret: int
    """Units from its beginning to where the next utterance would follow it."""


class Writer(QObject):
    """It is the document's child, so the sound goes when the tab closes."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._written: deque[_Written] = deque(maxlen=_REMEMBERED)
        self.readings: dict[Mark, list[str]] = {}
        self.sounds: dict[Mark, np.ndarray] = {}
        self.last_sound: np.ndarray | None = None

    @staticmethod
    def of(editor: Editor) -> "Writer":
        return editor.findChild(Writer) or Writer(editor)

    def write(self, dictated: "Dictated", span: Span) -> int:
        """Put `dictated` in place of `span`, as one undo step. Return where its text ends."""
        from rapidfuzz.distance import Prefix

        from oracle_desktop.speech.fitting import fit

        editor, (start, end) = self._editor, span
        before, after = editor.text(start - _REACH, start), editor.text(end, end + _REACH)
        fitted = fit(before, after, dictated, follows_last=self._last_ends_at(start))
        kept = Prefix.similarity(before, fitted.before)
        start -= units(before[kept:])
        lead, text = fitted.before[kept:], fitted.dictated.text
        new, replaced = lead + text + fitted.space_after, editor.text(start, end)
        editor.replace([(start, end, new)], "Dictating")
        place = Mark(editor.document(), (start, start))
        self._written.append(_Written(place, new, replaced, units(lead + text)))
        self._mark(fitted.dictated, Positions(text, start + units(lead)))
        self.last_sound = dictated.utterance.samples
        return start + units(lead + text)

    def scratch(self) -> bool:
        """Take back the last utterance. Return False if there is none, or it has been edited."""
        if not (span := self._last_span()):
            return False
        self._editor.replace([(*span, self._written.pop().replaced)], "Dictating")
        return True

    def _last_span(self) -> Span | None:
        """Return where the last utterance is, if it is still as it was written."""
        if not self._written:
            return None
        last = self._written[-1]
        span = last.place.start, last.place.start + units(last.text)
        return span if self._editor.text(*span) == last.text else None

    def _last_ends_at(self, position: int) -> bool:
        span = self._last_span()
        return span is not None and span[0] + self._written[-1].caret == position

    def _mark(self, dictated: "Dictated", positions: Positions) -> None:
        spans = [
            (positions.to_qt(each.start), positions.to_qt(each.end)) for each in dictated.doubts
        ]
        marks = self._editor.marks.add(Kind.DOUBTFUL, spans)
        for mark, doubt in zip(marks, dictated.doubts, strict=True):
            self.readings[mark], self.sounds[mark] = doubt.readings, doubt.sound
        while sum(map(len, self.sounds.values())) > _MOST_SOUND:
            del self.sounds[next(iter(self.sounds))]
