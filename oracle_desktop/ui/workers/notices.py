"""Messages above the page, which never block typing or take the focus."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QSizePolicy, QWidget

from oracle_desktop.ui.common.icons import Picture
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import button, column, configured, label, row
from oracle_desktop.ui.workers.jobs import Job

_MOST = 3


class Notice(QFrame):
    def __init__(self, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        configured(self, objectName="notice")
        self.label = label(text, wrap=True)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar = configured(
            QProgressBar(self, maximum=0, textVisible=False), maximumWidth=180, visible=False
        )
        self.bar.setAccessibleName(text)
        self._row = row(Picture("info"), self.label, self.bar, margin=Space.S)
        self._row.setStretchFactor(self.label, 1)
        self._row.insertSpacing(0, Space.XS)
        self.setLayout(self._row)
        self.buttons: list[QPushButton] = []

    def offer(self, text: str, action: Callable[[], object], *, primary: bool = False) -> None:
        """Add a button that does `action` and takes the notice away."""
        made = button(text, self.hide, kind="primary" if primary else "plain")
        made.clicked.connect(lambda: action())
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._row.addWidget(made)
        self.buttons.append(made)

    def progress(self, done: int, total: int) -> None:
        self.bar.setMaximum(1000)
        self.bar.setValue(1000 * done // max(total, 1))

    def finish(self) -> None:
        self.bar.hide()
        self.hide()


class Notices(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._column = column(gap=Space.NONE)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def showing(self) -> list[Notice]:
        return [notice for notice in self.findChildren(Notice) if not notice.isHidden()]

    @Slot(str)
    def tell(self, text: str) -> None:
        self.post(text, {"Dismiss": lambda: None})

    def post(self, text: str, actions: Mapping[str, Callable[[], object]]) -> Notice:
        """Show `text` with a button for each action. The last is the one that declines."""
        plain = [notice for notice in self.findChildren(Notice) if notice.bar.isHidden()]
        for place, old in enumerate(reversed(plain), 1):
            if old.isHidden() or old.label.text() == text or place >= _MOST:
                old.hide()
                old.deleteLater()
        notice = Notice(text, self)
        for place, (name, action) in enumerate(actions.items()):
            notice.offer(name, action, primary=place == 0 and len(actions) > 1)
        self._column.addWidget(notice)
        notice.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        return notice

    def track(self, text: str, start: Callable[..., Job]) -> Job:
        """Show a job's progress with a Cancel button. `start` takes `progress` and `ended`."""
        notice = self.post(text, {"Cancel": lambda: job.cancel()})
        notice.bar.show()
        job = start(progress=notice.progress, ended=notice.finish)
        return job

    def answer(self, place: int) -> None:
        """Press the first or last button of the newest notice."""
        for notice in self.showing()[-1:]:
            notice.buttons[place].click()
