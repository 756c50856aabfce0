"""The Settings dialog. Each control takes effect as soon as it is changed."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFontComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import Dialog, button, configured, row

_LABELS = {
    "bar": ("Beside the caret", "Docked below the text, with large buttons"),
    "accept_key": ("Tab", "Enter, within a word", "Right arrow, at the end of a line", "No key"),
    "number_keys": ("Alt+1 to Alt+9", "Ctrl+1 to Ctrl+9", "F1 to F9"),
    "theme": (
        "Follow the system",
        "Light",
        "Dark",
        "Cream",
        "Pale green",
        "Pale blue",
        "High contrast, light",
        "High contrast, dark",
    ),
}


def describe(name: str, value: str) -> str:
    return _LABELS[name][CHOICES[name].index(value)]


class SettingsDialog(Dialog):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        pages = QTabWidget()
        super().__init__("Settings", pages, parent)
        self._pages = pages
        self._preferences = preferences

        self._page("Suggestions")
        self._number("suggestions", "&Number of suggestions")
        self._choice("bar", "&Bar position")
        self._choice("accept_key", "Take the &first with")
        self._choice("number_keys", "Take an&y with")
        self._switch("ghost_text", "Show a confident suggestion as grey &ghost text")
        self._switch("auto_space", "Add a &space after a suggestion")
        self._switch("filter_offensive", "Do not suggest &offensive words")
        self._switch("announce", "Announce suggestions to a screen &reader as they change")

        self._page("Appearance")
        self._choice("theme", "&Theme")
        fonts = configured(QFontComboBox(), objectName="font_family")
        fonts.setCurrentFont(QFont(preferences.now.font_family or parent.font().family()))
        fonts.currentFontChanged.connect(lambda font: preferences.set(font_family=font.family()))
        self._form.addRow("&Font", fonts)
        self._number("font_size", "&Size")

        self._page("Dictation")
        self._switch("underline", "&Underline garbled words")
        self._switch(
            "spoken_punctuation", "Turn spoken &punctuation into marks (“comma”, “new paragraph”)"
        )
        self._switch("capitals", "Begin &sentences with a capital")
        self._switch("remove_fillers", "Remove &fillers (“um”) and stutters")

        self._page("Models")
        self._switch("learning", "&Learn from what I type and save")
        missing = "" if CONTEXT_MODEL.is_installed() else " (install it from the Tools menu)"
        self._switch("context_model", f"Use the conte&xt model{missing}").setEnabled(not missing)
        self._database = configured(
            QLineEdit(preferences.now.database, readOnly=True, placeholderText="The bundled one"),
            accessibleName="Word database",
        )
        choices = (
            button("C&hoose…", self._choose_database),
            button("&Reset", lambda: self._use_database("")),
        )
        self._form.addRow("Word database", row(self._database, *choices))

    def _page(self, title: str) -> None:
        page = QWidget()
        self._form = QFormLayout(page)
        self._form.setContentsMargins(14, 14, 14, 14)
        self._form.setSpacing(10)
        self._pages.addTab(page, title)

    def _switch(self, name: str, text: str) -> QCheckBox:
        box = configured(
            QCheckBox(text), objectName=name, checked=getattr(self._preferences.now, name)
        )
        box.toggled.connect(lambda on: self._preferences.set(**{name: on}))
        self._form.addRow(box)
        return box

    def _number(self, name: str, text: str) -> None:
        box = configured(
            QSpinBox(minimum=CHOICES[name][0], maximum=CHOICES[name][-1]), objectName=name
        )
        box.setValue(getattr(self._preferences.now, name))
        box.valueChanged.connect(lambda value: self._preferences.set(**{name: value}))
        self._form.addRow(text, box)

    def _choice(self, name: str, text: str) -> None:
        box = configured(QComboBox(), objectName=name)
        box.addItems(_LABELS[name])
        box.setCurrentIndex(CHOICES[name].index(getattr(self._preferences.now, name)))
        box.currentIndexChanged.connect(
            lambda place: self._preferences.set(**{name: CHOICES[name][place]})
        )
        self._form.addRow(text, box)

    def _choose_database(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "A Database Made with the Builder")[0]:
            self._use_database(name)

    def _use_database(self, name: str) -> None:
        self._database.setText(name)
        self._preferences.set(database=name)
