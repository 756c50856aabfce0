"""Puts the on-screen keyboard in the window, and in each dialog that has text to type."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMainWindow, QWidget

from oracle_desktop.storage.settings import CHOICES
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.widgets import column, configured, holding
from oracle_desktop.ui.pointer.dwell import Dwell
from oracle_desktop.ui.pointer.keyboard import ROWS, Keyboard

_DIALOG_KEY_SIZE = 44
"""At most: a dialog must fit on the screen together with its keyboard."""


class Grip(QWidget):
    """The edge above the suggestions, which is dragged to resize the keyboard."""

    dragged = Signal(int)
    """By how many pixels upwards, since the last signal."""
    dropped = Signal()

    def __init__(self) -> None:
        super().__init__()
        configured(self, fixedHeight=10, cursor=Qt.CursorShape.SizeVerCursor, visible=False)
        self.setToolTip("Drag to resize the keyboard")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(self.height() // 2 - round(event.position().y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.dropped.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, QColor(colours.line))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.edge))
            painter.drawRoundedRect(QRectF(self.width() / 2 - 18, 5, 36, 3), 1.5, 1.5)


class _DialogKeyboard(Keyboard):
    """A modal dialog blocks the window's keyboard, so it gets one in a margin below its body."""

    def __init__(self, dwell: Dwell, key_size: int, dialog: QDialog) -> None:
        super().__init__(dwell, min(key_size, _DIALOG_KEY_SIZE), dialog)
        wanted, room, area = self.sizeHint(), dialog.screen().availableGeometry(), dialog.geometry()
        middle, title = area.center(), area.top() - dialog.frameGeometry().top()
        area.setWidth(min(max(area.width(), wanted.width()), room.width()))
        area.setHeight(min(area.height() + wanted.height(), room.height() - title))
        area.moveCenter(middle)
        area.moveTop(max(room.top() + title, min(area.top(), room.bottom() - area.height())))
        area.moveLeft(max(room.left(), min(area.left(), room.right() - area.width())))
        dialog.setContentsMargins(0, 0, 0, wanted.height())
        if layout := dialog.layout():
            layout.activate()  # A dialog of fixed height takes its new one.
        dialog.setGeometry(area)
        dialog.installEventFilter(self)
        self._place()
        self.show()

    def _place(self) -> None:
        body = self.window().contentsRect()
        self.setGeometry(0, body.height(), body.width(), self.sizeHint().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False


class PointerAccess(QObject):
    """Lay out `grip`, the docked suggestions and `tray`, in that order."""

    def __init__(self, preferences: Preferences, window: QMainWindow) -> None:
        super().__init__(window)
        self._preferences, self._window = preferences, window
        self.dwell = Dwell(preferences, window)
        self.grip = Grip()
        self._column = column()
        self.tray = holding(self._column)
        self.keyboard: Keyboard | None = None
        """Built when it is first shown."""
        self._key_size = preferences.now.key_size
        self.grip.dragged.connect(self._stretch)
        self.grip.dropped.connect(lambda: preferences.set(key_size=self._key_size))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def reconfigure(self) -> None:
        settings = self._preferences.now
        if settings.keyboard and self.keyboard is None:
            self.keyboard = Keyboard(self.dwell, settings.key_size, self.tray)
            self._column.addWidget(self.keyboard)
        self._resize_keys(settings.key_size)
        self.grip.setVisible(settings.keyboard)
        self.tray.setVisible(settings.keyboard)
        # The desktop's own file chooser and menu bar are out of our reach.
        QApplication.setAttribute(
            Qt.ApplicationAttribute.AA_DontUseNativeDialogs, settings.keyboard or settings.dwell
        )
        if settings.dwell:
            self._window.menuBar().setNativeMenuBar(False)

    def _resize_keys(self, pixels: int) -> None:
        sizes = CHOICES["key_size"]
        self._key_size = min(max(pixels, sizes[0]), sizes[-1])
        if self.keyboard:
            self.keyboard.set_key_size(self._key_size)

    @Slot(int)
    def _stretch(self, by: int) -> None:
        self._resize_keys((self.tray.height() + by) // ROWS - 1)

    @Slot()
    def _follow_focus(self) -> None:
        field = QApplication.focusWidget() if self._preferences.now.keyboard else None
        if not (field and field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)):
            return
        dialog = field.window()
        if not (isinstance(dialog, QDialog) and dialog in self._window.findChildren(QDialog)):
            return
        if any(isinstance(child, Keyboard) for child in dialog.children()):
            return
        for line in dialog.findChildren(QLineEdit):
            line.setCompleter(None)  # type: ignore[arg-type]  # Its list would cover the keys.
        _DialogKeyboard(self.dwell, self._key_size, dialog)
