"""The main window: the workspace under its menus, and how it opens and closes."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent

from oracle_desktop.bundled import RESOURCES
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import configured
from oracle_desktop.ui.shell.menus import Menus
from oracle_desktop.ui.shell.toolbar import Toolbar
from oracle_desktop.ui.shell.welcome import Welcome
from oracle_desktop.ui.shell.workspace import Workspace
from oracle_desktop.ui.voice.meter import LevelMeter


class Window(Workspace):
    def __init__(self) -> None:
        super().__init__()
        configured(self, acceptDrops=True, windowIcon=QIcon(str(RESOURCES / "icon.png")))
        self.menus = Menus(self)
        self.toolbar = Toolbar(self.menus.actions, LevelMeter(self.dictation))
        self._beside_toolbar = self.tabs if self.menuBar().isNativeMenuBar() else self.menuBar()
        self._menus_width = self.menuBar().sizeHint().width() + Space.L
        self.setMinimumWidth(self._menus_width + self.toolbar.narrowest)
        self.welcome: Welcome | None = None
        self._closed = False
        self.resize(1000, 700)
        self.restoreGeometry(
            QByteArray.fromBase64(self.preferences.now.geometry.encode(errors="replace"))
        )

    def begin(self, paths: list[Path]) -> None:
        """Show the window with the last session's documents and `paths`."""
        self.show()
        self.tabs.restore(paths)
        if self.preferences.trouble:
            self.notices.tell(self.preferences.trouble)
        if not self.notices.showing():
            is_first_launch = not self.preferences.now.context_offered
            self.context_offer.offer_once()
            if is_first_launch and not (
                self.tabs.current.revision or self.preferences.now.keyboard
            ):
                self._greet()

    def _greet(self) -> None:
        self.welcome = welcome = Welcome(self.menus.actions, self)
        self.column.insertWidget(self.column.indexOf(self.tabs) + 1, welcome)
        for signal in (self.tabs.current.edited, self.tabs.switched, self.preferences.changed):
            signal.connect(welcome.hide, Qt.ConnectionType.SingleShotConnection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toolbar.fit(self.width() - self._menus_width)
        self._beside_toolbar.setCornerWidget(self.toolbar)  # Nothing else has it measured again.
        self.toolbar.show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.tabs.open_all(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.tabs.notice_outside_changes()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if self.dictation.put_off(self.close) or not self.tabs.may_quit():
            event.ignore()
            return
        self.preferences.set(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        self.shut_down()

    def shut_down(self) -> None:
        """Stop the threads. Drafts of text that is still unsaved stay for the next launch."""
        if not self._closed:
            self._closed = True
            self.tabs.write_drafts()
            self.hide()
            self.reader.stop()
            self.preferences.stop_following()
            self.pointer.dwell.stop()
            self.engine.close()
            self.tabs.drafts.close()
