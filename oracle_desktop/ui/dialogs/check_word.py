"""Shows the gibberish detector's verdict on a word as it is typed."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from oracle_desktop.cleanup.checker import GIBBERISH
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import Dialog, card, column, configured, label
from oracle_desktop.ui.workers.engine import Engine
from oracle_desktop.ui.workers.jobs import Lane


class CheckWordDialog(Dialog):
    def __init__(self, engine: Engine, word: str, parent: QWidget) -> None:
        body = configured(QWidget(), minimumWidth=360)
        super().__init__("Check a Word", body, parent)
        self._engine = engine
        self.word = configured(
            QLineEdit(word, placeholderText="A word or a name", maxLength=64), accessibleName="Word"
        )
        self.meter = configured(
            QProgressBar(maximum=100, textVisible=False), accessibleName="Word-likeness"
        )
        self.verdict = label()
        title = label("Check a Word", kind="title")
        body.setLayout(column(title, self.word, card(self.verdict, self.meter), None, gap=Space.M))
        self.word.textChanged.connect(self._ask)
        self.word.setFocus()
        self._ask()

    @Slot()
    def _ask(self) -> None:
        word = self.word.text().strip()
        self._engine.run(
            Lane.KEYS, lambda oracle, _: oracle.wordlikeness(word), self._show, owner=self
        )

    def _show(self, likeness: float) -> None:
        self.meter.setValue(round(100 * likeness))
        verdict = "Looks like gibberish" if likeness < GIBBERISH else "Could be a word or a name"
        self.verdict.setText(
            f"{verdict} ({likeness:.0%} word-like)" if self.word.text().strip() else "Type a word."
        )
