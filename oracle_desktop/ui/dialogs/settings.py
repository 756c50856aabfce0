"""The Settings dialog. Each control takes effect as soon as it is changed."""

from PySide6.QtCore import QEvent, Qt, Slot
from PySide6.QtWidgets import QLayout, QListWidget, QScrollArea, QStackedWidget, QWidget

from oracle_desktop.ui.common import icons
from oracle_desktop.ui.common.preferences import Preferences
from oracle_desktop.ui.common.theme import Space
from oracle_desktop.ui.common.widgets import (
    Dialog,
    card,
    column,
    configured,
    divider,
    holding,
    label,
    row,
)
from oracle_desktop.ui.dialogs.controls import Control
from oracle_desktop.ui.dialogs.settings_pages import PAGES, Page, Row


class _Sidebar(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        configured(self, accessibleName="Pages", iconSize=icons.ICON_SIZE, spacing=1)
        self.setProperty("kind", "sidebar")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems([page.title for page in PAGES])
        self._show_icons()
        self.setFixedWidth(self.sizeHintForColumn(0) + Space.XL + Space.L)

    def _show_icons(self) -> None:
        for place in range(self.count()):
            self.item(place).setIcon(icons.icon(PAGES[place].icon))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._show_icons()


class SettingsDialog(Dialog):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        sidebar, stack = _Sidebar(), QStackedWidget()
        super().__init__("Settings", holding(row(sidebar, stack, gap=Space.L)), parent)
        self.sidebar, self._stack, self._preferences = sidebar, stack, preferences
        self._pages: dict[int, QWidget] = {}
        self.controls: dict[str, Control] = {}
        """Those of the pages that have been shown, by the name of their setting."""
        sidebar.currentRowChanged.connect(self._show_page)
        sidebar.setCurrentRow(0)
        preferences.changed.connect(self._show_values)
        self.resize(720, 500)
        sidebar.setFocus()

    @Slot(int)
    def _show_page(self, place: int) -> None:
        if place not in self._pages:
            self._pages[place] = page = self._build(PAGES[place])
            self._stack.addWidget(page)
            self._put_after_sidebar(page)
        self._stack.setCurrentWidget(self._pages[place])

    def _put_after_sidebar(self, page: QWidget) -> None:
        """Let Tab go from the sidebar to a new page, which Qt would put after the Close button."""
        last: QWidget = self.sidebar
        for widget in page.findChildren(QWidget):
            is_stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if is_stop and widget.window() is self:
                self.setTabOrder(last, widget)
                last = widget

    def _build(self, page: Page) -> QWidget:
        lines = [part for each in page.rows() for part in (divider(), self._line(each))]
        rows = card(*lines[1:], gap=Space.NONE, margin=Space.NONE)
        area = configured(QScrollArea(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
        area.setWidget(holding(column(label(page.title, kind="title"), rows, None, gap=Space.M)))
        return area

    def _line(self, each: Row) -> QLayout:
        self.controls[each.setting] = control = each.control
        control.show_value(getattr(self._preferences.now, each.setting))
        control.chosen.connect(lambda value: self._preferences.set(**{each.setting: value}))
        words = [label(each.title, wrap=True)]
        if each.hint:
            words.append(label(each.hint, wrap=True, kind="caption"))
            (control.focusProxy() or control).setAccessibleDescription(each.hint)
        line = row(column(*words, gap=Space.NONE), control, gap=Space.M)
        line.setContentsMargins(Space.L, Space.S, Space.M, Space.S)
        line.setStretch(0, 1)
        return line

    @Slot(object)
    def _show_values(self, names: set[str]) -> None:
        for name in names & self.controls.keys():
            self.controls[name].show_value(getattr(self._preferences.now, name))
