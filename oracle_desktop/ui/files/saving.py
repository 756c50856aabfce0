"""Saves a text, asking the user whatever must be asked."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from oracle_desktop.errors import OracleError
from oracle_desktop.formats.reading import is_word_name
from oracle_desktop.formats.text import Saved
from oracle_desktop.storage import documents, saving
from oracle_desktop.storage.documents import Encoding, EncodingError
from oracle_desktop.storage.drafts import Origin
from oracle_desktop.ui.common.busy import busy
from oracle_desktop.ui.common.widgets import choose, confirm

_KINDS = {".txt": "Text", ".docx": "Word document", ".md": "Markdown"}
_CANNOT_WRITE = {".doc", ".odt", ".pages", ".pdf", ".rtf", ".xlsx", ".pptx"}
_SUFFIX = re.compile(r"\.\d?[A-Za-z][A-Za-z\d]{0,7}")
_LARGE = 1_000_000
"""Characters from which saving shows progress. A Word file's bytes count too."""


def ask_for_path(parent: QWidget, title: str, start: Path, kinds: dict[str, str]) -> Path | None:
    """Ask where to save. A new name with no extension gets that of the kind of file chosen."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    while True:
        name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
        if not name:
            return None
        path = Path(name)
        if _SUFFIX.fullmatch(path.suffix) or path.is_file():
            return path
        start = Path(name.rstrip(".") + filters.get(chosen, next(iter(kinds))))
        # The file chooser asked about the name as it was typed, and not about this one.
        if not start.exists():
            return start
        choices = {"Choose &Another Name…": False, "&Replace": True}
        overwrite = choose(parent, f"{start.name} already exists.", choices)
        if overwrite is not False:
            return start if overwrite else None


class Saver:
    """Each method returns the text's new origin, or None if the user gave up."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._accepted_losses: set[str] = set()

    def save(self, text: str, origin: Origin, name: str) -> Origin | None:
        path = origin.path
        if path is None:
            return self.save_as(text, origin, name)
        if documents.stamp(path) != origin.stamp:
            fate = "changed" if path.exists() else "moved or deleted"
            message = f"{path.name} was {fate} by another program since you opened it."
            here = "&Overwrite" if path.exists() else "Save &Here"
            overwrite = choose(self._parent, message, {"Save &As…": False, here: True})
            if not overwrite:
                return None if overwrite is None else self.save_as(text, origin, name)
        return self._write(text, origin, path, as_word=bool(origin.word) or is_word_name(path))

    def save_as(self, text: str, origin: Origin, name: str) -> Origin | None:
        start = origin.path or Path.home() / Path(name).with_suffix(".txt")
        own = start.suffix.lower() or ".txt"
        kinds = {own: f"{own[1:].upper()} file"} | _KINDS
        while path := ask_for_path(self._parent, "Save As", start, kinds):
            if path.suffix.lower() not in _CANNOT_WRITE:
                return self._write(text, origin, path, as_word=is_word_name(path))
            message = (
                f"Text cannot be saved as a {path.suffix} file. Save it as text or as a Word "
                "document (.docx), or use File ▸ Export as PDF."
            )
            if not confirm(self._parent, message, "Choose &Another Name…"):
                break
            start = path.with_suffix(".docx")
        return None

    def _write(self, text: str, origin: Origin, path: Path, *, as_word: bool) -> Origin | None:
        large = len(text) + len(origin.word or b"") > _LARGE
        try:
            with busy(self._parent, "Saving", at_once=large):
                data, losses = _as_word(text, origin) if as_word else _as_text(text, origin)
            if not self._accepts(losses):
                return None
            with busy(self._parent, "Saving", at_once=large):
                saving.save(path, data)
        except EncodingError as error:
            if confirm(self._parent, f"{error} The file has not been changed.", "Save in &UTF-8"):
                return self._write(text, replace(origin, encoding=Encoding()), path, as_word=False)
            return None
        except OracleError as error:
            message = f"{error}\n\nYour text is still here, and the file has not been changed."
            elsewhere = confirm(self._parent, message, "Save &Elsewhere…")
            return self.save_as(text, origin, path.name) if elsewhere else None
        # The Word file as it was opened stays the model, so that undo brings formatting back.
        word = (origin.word or data) if as_word else None
        return replace(origin, path=path, stamp=documents.stamp(path), word=word)

    def _accepts(self, losses: list[str]) -> bool:
        if new := [loss for loss in losses if loss not in self._accepted_losses]:
            if not confirm(self._parent, "\n\n".join(new), "&Save Anyway", cautious=True):
                return False
            self._accepted_losses.update(new)
        return True


def _as_word(text: str, origin: Origin) -> Saved:
    from oracle_desktop.formats.word.file import WordFile

    model = WordFile(origin.word, "The Word file") if origin.word else WordFile.blank()
    return model.with_text(text)


def _as_text(text: str, origin: Origin) -> Saved:
    data = origin.encoding.encode(documents.restore_newlines(text, origin.newline))
    loss = "A text file keeps only the words, without formatting, tables, pictures or notes."
    return Saved(data, [loss] if origin.word else [])
