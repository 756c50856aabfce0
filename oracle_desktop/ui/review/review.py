"""Corrections that await the user's word, tied to their places however the text changes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter

from PySide6.QtCore import QObject, Signal, Slot
from shiboken6 import isValid

from oracle_desktop import Correction
from oracle_desktop.text.corrections import ALTERNATIVES
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.marks import Mark, Span
from oracle_desktop.ui.editor.mirror import Positions, units
from oracle_desktop.ui.review.labels import is_respelling
from oracle_desktop.ui.review.undoing import UndoWatcher

_SHORT = 4
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s|\n")

Remember = Callable[[Correction, str], Callable[[], object]]
"""Stores a correction that the user chose, and returns what forgets it again."""


@dataclass(eq=False)
class Pending:
    correction: Correction
    mark: Mark | None
    """None while the correction is accepted, since each mark slows every edit a little."""

    @cached_property
    def kind(self) -> tuple[str, str]:
        """What the corrections that Change All takes together have in common.

        A short word ("to") is mended one way here and another there, so its change must agree too.
        """
        original, new = self.correction.original, self.correction.alternatives[0]
        one_mistake = len(original) > _SHORT and is_respelling(original, new) and new[-1].isalnum()
        return original.lower(), "" if one_mistake else new.lower()


def below_code(editor: Editor, start: int, end: int) -> int:
    """Move `start` past fenced code, which the text from there on could not tell from prose."""
    block = editor.document().findBlock(start)
    while start < end and editor.fences.is_code(block):
        start, block = block.position() + block.length(), block.next()
    return min(start, end)


class Review(QObject):
    """Begins when a stretch of text is handed to cleanup, and logs edits until the result comes."""

    changed = Signal(object)
    """`pending` changed. It gives the first correction that came back, or None."""

    def __init__(self, editor: Editor, start: int, end: int, remember: Remember) -> None:
        super().__init__(editor)
        self.editor = editor
        self.start = below_code(editor, start, end) if start else 0
        self.text = editor.text(self.start, end)
        self.pending: list[Pending] = []
        self.found = self.accepted = 0
        self._remember = remember
        self._watcher = UndoWatcher.of(editor)
        self._skipped: list[tuple[int, list[Pending]]] = []
        """Each skip, with the depth of the undo stack at the time."""
        self._edits: list[tuple[int, int, int]] | None = []
        editor.edited.connect(self._log)

    @Slot(int, int, int)
    def _log(self, start: int, removed: int, added: int) -> None:
        if self._edits is not None:
            self._edits.append((start, removed, added))

    def receive(self, corrections: list[Correction]) -> None:
        positions, edits, self._edits = Positions(self.text, self.start), self._edits or [], None
        document = self.editor.document()
        with busy(self.editor, "Listing corrections") as progress:
            for done, correction in enumerate(corrections):
                progress(done, len(corrections))
                start, end = positions.to_qt(correction.start), positions.to_qt(correction.end)
                for place, removed, added in edits:
                    if place + removed <= start:
                        start, end = start + added - removed, end + added - removed
                    elif place < end:
                        break
                else:
                    self.pending.append(Pending(correction, Mark(document, (start, end))))
        self.found = len(self.pending)
        self.changed.emit(None)

    def close(self) -> None:
        self.pending, self._skipped = [], []
        self.deleteLater()

    def span(self, item: Pending) -> Span | None:
        """Return where the item's words are now, or None if the user has changed them."""
        if not item.mark:
            return None
        original, end = item.correction.original, item.mark.end
        start = end - units(original)
        if start < item.mark.start or self.editor.text(start, end) != original:
            return None
        edges = (
            self.editor.text(start - 1, start) + original[:1],
            original[-1:] + self.editor.text(end, end + 1),
        )
        return None if any(len(edge) == 2 and edge.isalnum() for edge in edges) else (start, end)

    def sentence(self, item: Pending, reach: int) -> tuple[str, str]:
        """Return the item's sentence before and after it, to at most `reach` characters each."""
        start, end = self.span(item) or (item.mark.span if item.mark else (0, 0))
        before = _SENTENCE_BREAK.split(self.editor.text(start - reach, start))[-1]
        after = _SENTENCE_BREAK.split(self.editor.text(end, end + reach))[0]
        return (
            "…" + before.partition(" ")[2] if len(before) >= reach else before,
            after.rpartition(" ")[0] + "…" if len(after) >= reach else after,
        )

    def alike(self, item: Pending) -> list[Pending]:
        """Return `item` and every other correction of the same words."""
        return [other for other in self.pending if other.kind == item.kind]

    def accept(self, item: Pending, chosen: str, *, everywhere: bool = False) -> None:
        """Put `chosen` for the item's words. It becomes the first choice wherever they recur."""
        if not self.span(item):
            self.skip([item])
            return
        choices = {
            other: _fitted(chosen, item.correction, other.correction) for other in self.alike(item)
        }
        for other, new in choices.items():
            if other is not item and new != other.correction.alternatives[0]:
                listed = list(dict.fromkeys([new, *other.correction.alternatives]))
                other.correction = replace(  # It was chosen for another place, so it is not sure.
                    other.correction, alternatives=listed[:ALTERNATIVES], applied=False
                )
        remember = partial(self._remember, item.correction, chosen)
        self._change(choices if everywhere else {item: chosen}, remember)

    def accept_confident(self) -> None:
        confident = (item for item in self.pending if item.correction.applied)
        choices = {item: item.correction.alternatives[0] for item in confident}
        self._change(choices, _nothing_to_forget)

    def _change(
        self, choices: dict[Pending, str], remember: Callable[[], Callable[[], object]]
    ) -> None:
        """Make the changes that still fit, as one undo step."""
        spans = {item: span for item in choices if (span := self.span(item))}
        edits = [(*span, choices[item]) for item, span in spans.items()]
        self._take_out(choices, accepted=len(spans))
        depth = self._watcher.depth
        if not self.editor.replace(edits, "Correcting"):
            self._put_back(spans)
        elif self._watcher.depth > depth:
            forget = remember()

            def undone() -> None:
                forget()
                self._put_back(spans)

            def redone() -> None:
                nonlocal forget
                forget = remember()
                self._take_out(spans, accepted=len(spans))
                self._announce(None)

            self._watcher.watch(undone, redone)
        self._announce(None)

    def _take_out(self, items: Iterable[Pending], accepted: int) -> None:
        for item in items:
            item.mark = None
        self.accepted += accepted
        self.pending = [item for item in self.pending if item.mark]

    def _put_back(self, spans: dict[Pending, Span]) -> None:
        """The text is again as it was when `spans` were taken."""
        if isValid(self) and spans:
            for item, span in spans.items():
                item.mark = Mark(self.editor.document(), span)
            self.accepted -= len(spans)
            self._restore(list(spans))

    def _restore(self, items: list[Pending]) -> None:
        self.pending = sorted(self.pending + items, key=attrgetter("correction.start"))
        self._announce(items[0])

    def _announce(self, restored: Pending | None) -> None:
        if isValid(self):
            self.changed.emit(restored)

    def skip(self, items: list[Pending]) -> None:
        self._skipped.append((self._watcher.depth, items))
        gone = set(items)
        self.pending = [item for item in self.pending if item not in gone]
        self._announce(None)

    @property
    def _skipped_last(self) -> bool:
        return bool(self._skipped) and self._skipped[-1][0] >= self._watcher.depth

    @property
    def can_go_back(self) -> bool:
        return self._skipped_last or (self.accepted > 0 and self._watcher.is_last)

    def go_back(self) -> None:
        """Take back the last answer, whether it changed the text or not."""
        if self._skipped_last:
            self._restore(self._skipped.pop()[1])
        elif self.can_go_back:
            self.editor.undo()


def _nothing_to_forget() -> Callable[[], object]:
    return lambda: None


def _fitted(chosen: str, source: Correction, target: Correction) -> str:
    """Carry a choice over to the same words elsewhere, which may begin a sentence or not."""
    listed = next((new for new in target.alternatives if new.lower() == chosen.lower()), None)
    if listed is not None and chosen in source.alternatives:
        return listed
    if target.original[:1].isupper() and not source.original[:1].isupper():
        return chosen[:1].upper() + chosen[1:]
    return chosen
