"""Steps through the fields of a snippet that was just inserted, and fills the repeated ones."""

from dataclasses import dataclass

from PySide6.QtCore import QDate, QLocale, QObject, Slot

from oracle_desktop.ui.editor import paragraphs
from oracle_desktop.ui.editor.marks import Kind, Mark, Span
from oracle_desktop.ui.editor.page import Page

_LONGEST_COPY = 10_000


def today() -> str:
    """Return the date in English, with the day and month in the order of the user's country."""
    month_first = QLocale().dateFormat(QLocale.FormatType.ShortFormat).startswith("M")
    layout = "MMMM d, yyyy" if month_first else "d MMMM yyyy"
    return QLocale.c().toString(QDate.currentDate(), layout)


@dataclass
class _Stop:
    """The first field of a name, which Tab stops at, and the later ones that copy it."""

    field: Mark
    copies: list[Mark]
    text: str
    """What the copies were last given. One that the user has since changed is left alone."""


class Fields(QObject):
    """Filling ends after the last field, or when the caret leaves the snippet."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self._marks: list[Mark] = []
        self._stops: list[_Stop] = []
        self._current = 0
        self._snippet: Mark | None = None
        self._undo_depth = 0
        page.cursorPositionChanged.connect(self._follow_caret)

    @property
    def active(self) -> bool:
        return self._snippet is not None

    def begin(self, snippet: Span, names: dict[Span, str]) -> None:
        """Select the first field. `names` has the name of the field at each span, in order."""
        self._marks = self._page.marks.set(Kind.FIELD, names)
        stops: dict[str, _Stop] = {}
        for mark, name in zip(self._marks, names.values(), strict=True):
            if name in stops:
                stops[name].copies.append(mark)
            else:
                stops[name] = _Stop(mark, [], mark.text)
        self._stops = list(stops.values())
        self._snippet = Mark(self._page.document(), snippet, grows=True)
        self._undo_depth = self._page.document().availableUndoSteps()
        self._select(0)

    def end(self) -> None:
        self._snippet, self._stops = None, []
        self._marks = self._page.marks.set(Kind.FIELD)

    def _text(self, field: Mark) -> str:
        """Return what a field holds, less the space that comes with a word from the bar."""
        return paragraphs.read(self._page.document(), *field.span).rstrip(" ")

    def _select(self, place: int) -> None:
        self._current, field = place, self._stops[place].field
        spaces = len(field.text) - len(field.text.rstrip(" "))
        self._page.select(field.start, field.end - spaces)

    def step(self, by: int) -> None:
        """Go to the next field or the one before. Past the last, go to the snippet's end."""
        place = max(self._current + by, 0)
        if place < len(self._stops):
            self._select(place)
        elif self._snippet:
            self._page.move_to(self._snippet.end)
            self.end()

    @Slot()
    def _follow_caret(self) -> None:
        if self._snippet is None:
            return
        caret, (start, end) = self._page.textCursor().position(), self._snippet.span
        undone = self._page.document().availableUndoSteps() < self._undo_depth
        if undone or not start <= caret <= end:
            self.end()
            return
        spans = (stop.field.span for stop in self._stops)
        inside = [place for place, (start, end) in enumerate(spans) if start <= caret <= end]
        if inside and self._current not in inside:
            self._current = inside[0]

    @property
    def has_copies(self) -> bool:
        return self.active and bool(self._stops[self._current].copies)

    def fill_copies(self) -> None:
        """Give the current field's text to its copies, as part of the edit that was just made."""
        if not self.active:
            return
        stop = self._stops[self._current]
        self._keep_apart(stop.field)
        old, stop.text = stop.text, self._text(stop.field)
        if stop.text == old or len(stop.text) > _LONGEST_COPY:
            return
        for copy in stop.copies:
            if self._text(copy).lower() == old.lower():
                cursor = self._page.cursor_over(*copy.span)
                cursor.joinPreviousEditBlock()
                for part in paragraphs.split(stop.text):
                    paragraphs.insert(cursor, *part)
                cursor.endEditBlock()
                self._keep_apart(copy)

    def reread(self) -> None:
        """Take the fields as they stand, after undo or redo has changed the copies too."""
        for stop in self._stops:
            stop.text = self._text(stop.field)

    def _keep_apart(self, field: Mark) -> None:
        """What is written where two fields touch goes into both. Leave it to `field` alone."""
        place = self._marks.index(field)
        for other in self._marks[:place]:
            other.move(min(other.start, field.start), min(other.end, field.start))
        for other in self._marks[place + 1 :]:
            other.move(max(other.start, field.end), max(other.end, field.end))
