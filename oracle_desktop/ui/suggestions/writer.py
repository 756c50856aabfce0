"""Writes what is taken from the bar into one editor."""

from oracle_desktop import Suggestion
from oracle_desktop.text.spacing import insertion
from oracle_desktop.text.tokens import typed_word
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.editor.editor import Editor
from oracle_desktop.ui.editor.mirror import units
from oracle_desktop.ui.suggestions.caret import Seam, Spot, line_before, spot
from oracle_desktop.ui.suggestions.savings import KeysSaved
from oracle_desktop.ui.suggestions.typing_aids import TypingAids


class Writer:
    def __init__(self, editor: Editor, preferences: Preferences, saved: KeysSaved) -> None:
        self._editor = editor
        self._preferences = preferences
        self._saved = saved
        self.seam = Seam(editor)
        self.aids = TypingAids(editor, preferences)
        self._taken: Spot | None = None

    @property
    def just_took_a_word(self) -> bool:
        return self._taken == spot(self._editor)

    def take(self, suggestion: Suggestion) -> None:
        """Put a suggestion in place of what was typed for it, as one undo step."""
        editor = self._editor
        if editor.textCursor().hasSelection():
            editor.write(suggestion.text)
            return
        line, after, words = line_before(editor), editor.after_caret(), suggestion.text
        if not suggestion.replaces and (typed := typed_word(line)):
            words = self.aids.parted(line.removesuffix(typed), words)
        change = insertion(
            line,
            after,
            words,
            replaces=suggestion.replaces,
            auto_space=self._preferences.now.auto_space,
            seam=self.seam.place_in(after),
        )
        removed, revision = (
            (units(change.removed_before), units(change.removed_after)),
            editor.revision,
        )
        if suggestion.snippet:
            editor.write_snippet(change.text, *removed)
        else:
            editor.write(change.text, *removed, typed=True)
            self._taken = spot(editor)
        if editor.revision != revision:
            if change.spaced and line_before(editor).endswith(" ") and not editor.fields.active:
                self.aids.note_automatic_space()
            saved = units(change.text) - sum(removed) - 1
            self._saved.add(editor.document().availableUndoSteps(), saved)

    def inflect(self, word: str) -> None:
        """Put `word` in place of the one just taken."""
        line = line_before(self._editor)
        stem = line.removesuffix(" ")
        self.take(Suggestion(word, 1, replaces=typed_word(stem) + line[len(stem) :]))
        self._taken = None
