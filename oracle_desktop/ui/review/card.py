"""One correction: its sentence, the change, the reason, and the choices.

Every part keeps its size from one correction to the next, so each button stays under the pointer.
"""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from oracle_desktop import Correction
from oracle_desktop.text.corrections import ALTERNATIVES
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import card, column, configured, icon_button, label, row
from oracle_desktop.ui.review.key_button import KeyButton
from oracle_desktop.ui.review.labels import choice_label, visible

_LINES, _MOST_FOR_THE_REASON = 5, 3
"""The sentence has the lines that the reason leaves."""
_REACHES = (120, 80, 55, 40, 25, 12, 1)
"""Characters of the sentence on each side. The first that fits is shown."""

Context = Callable[[int], tuple[str, str]]
"""Gives the sentence before and after a correction, to at most so many characters each."""


class Card(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Correction, Context] | None = None
        top = Qt.AlignmentFlag.AlignTop
        self.sentence = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText, alignment=top)
        self.reason = configured(label(wrap=True, kind="caption"), alignment=top)
        self.choices = [
            KeyButton(str(place + 1), "", partial(self._choose, place), primary=not place)
            for place in range(ALTERNATIVES)
        ]
        self.own = QLineEdit(placeholderText="Type your own (T)")
        self.own.setAccessibleName("Your own correction")
        self.use_own = icon_button("check", "Use Your Own Correction", self._choose_own)
        self.use_own.setEnabled(False)
        self.own.textChanged.connect(lambda text: self.use_own.setEnabled(bool(text.strip())))
        for choice in self.choices:
            policy = choice.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            choice.setSizePolicy(policy)
        first, *others = self.choices
        self.setLayout(
            column(
                card(self.sentence, self.reason, gap=Space.XS),
                first,
                row(*others[:2], gap=Space.XS),
                row(*others[2:], gap=Space.XS),
                row(self.own, self.use_own, gap=Space.XS),
                gap=Space.XS,
            )
        )

    @property
    def answer(self) -> str:
        """What the user has typed, or else the first choice."""
        return self.own.text().strip() or (self._shown[0].alternatives[0] if self._shown else "")

    def _choose(self, place: int) -> None:
        if self._shown:
            self.chosen.emit(self._shown[0].alternatives[place])

    def _choose_own(self) -> None:
        self.chosen.emit(self.answer)

    def type_own(self) -> None:
        """Start from the words as they were heard, which the first key replaces."""
        if self._shown and not self.own.text():
            self.own.setText(self._shown[0].original.strip())
        self.own.setFocus()
        self.own.selectAll()

    def present(self, correction: Correction, context: Context, *, lapsed: bool) -> None:
        if not self._shown or self._shown[0] is not correction:
            self.own.clear()
        self._shown = correction, context
        self.reason.setText("You have changed these words since." if lapsed else correction.reason)
        self.reason.setToolTip(f"<p>{html.escape(self.reason.text())}</p>")
        self.own.setEnabled(not lapsed)
        for place, choice in enumerate(self.choices):
            listed = place < len(correction.alternatives)
            choice.setVisible(listed)
            choice.setEnabled(listed and not lapsed)
            if listed:
                choice.say(choice_label(correction.original, correction.alternatives[place]))
        self._fit()

    def clear(self) -> None:
        self._shown = None

    def _fit(self) -> None:
        line = self.fontMetrics().lineSpacing() + 1
        self.reason.setMinimumHeight(0)
        needed = max(line, self.reason.heightForWidth(self.reason.width()))
        self.reason.setFixedHeight(min(needed, _MOST_FOR_THE_REASON * line))
        self.sentence.setFixedHeight(_LINES * line - self.reason.height())
        if not self._shown:
            return
        correction, context = self._shown
        for reach in _REACHES:
            self.sentence.setText(_marked_up(correction, *context(reach)))
            if self.sentence.heightForWidth(self.sentence.width()) <= self.sentence.height():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._shown:
            self._fit()


def _marked_up(correction: Correction, before: str, after: str) -> str:
    colours = theme.current()
    texts = before, visible(correction.original), visible(correction.alternatives[0]), after
    before, old, new, after = map(html.escape, texts)
    gap = " " * bool(old and new)
    return (
        f"{before}<s style='color:{colours.error}'>{old}</s>{gap}"
        f"<b style='color:{colours.accent}'>{new}</b>{after}"
    )
