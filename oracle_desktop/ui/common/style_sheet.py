"""How Qt's widgets look. A widget chooses among the looks of its class by its property `kind`.

The focus ring is a two-pixel border in the accent colour; padding gives way so that nothing moves.
"""

from collections.abc import Mapping
from string import Template

from oracle_desktop.bundled import RESOURCES

ICONS = RESOURCES / "icons"
_TYPE_SCALE = {"caption": 0.92, "heading": 1.08, "title": 1.45}
"""Sizes of type, as multiples of the desktop's own."""

_SHEET = Template("""
QLabel[quiet="true"] { color: $quiet; }
QLabel[kind="caption"] { color: $quiet; font-size: $caption; }
QLabel[kind="heading"] { font-size: $heading; font-weight: 600; }
QLabel[kind="title"] { font-size: $title; font-weight: 600; }
QLabel[kind="error"] { color: $error; }
QLabel[kind="key"] { color: $quiet; background: $window; font-size: $caption;
    border: 1px solid $line; border-radius: 4px; padding: 1px 4px; }
QToolTip { color: $text; background: $page; border: 1px solid $line; padding: 4px 6px; }

QPushButton { color: $text; background: $page; border: 1px solid $line; border-radius: $radius;
    padding: 6px 13px; outline: 0; }
QPushButton:hover { background: $hover; }
QPushButton:pressed, QPushButton:checked { background: $tint; }
QPushButton:focus { border: 2px solid $accent; padding: 5px 12px; }
QPushButton[kind="primary"], QDialogButtonBox QPushButton:default { color: $on_accent;
    background: $accent; border-color: $accent; }
QPushButton[kind="primary"]:hover, QPushButton[kind="primary"]:focus,
QDialogButtonBox QPushButton:default:focus { border-color: $text; }
QPushButton[kind="danger"] { color: $error; }
QPushButton:disabled, QDialogButtonBox QPushButton:default:disabled { color: $edge;
    background: transparent; border-color: $line; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QToolButton { color: $text; border: 2px solid transparent; border-radius: $radius; padding: 3px; }
QToolButton:hover { background: $hover; }
QToolButton:pressed, QToolButton:checked { color: $accent; background: $tint; }
QToolButton:focus { border-color: $accent; }
QToolButton:disabled { color: $edge; }
QToolButton::menu-indicator { image: none; }
QTabBar QToolButton { padding: 3px; border: 0; border-radius: 5px; qproperty-iconSize: 14px; }
QTabBar > QToolButton#ScrollLeftButton, QTabBar > QToolButton#ScrollRightButton {
    background: $window; border-radius: 0; }
QTabBar::tear { width: 0; }
QTabBar::scroller { width: 48px; }

QLineEdit, QAbstractSpinBox, QComboBox, QDialog QPlainTextEdit { color: $text; background: $page;
    border: 1px solid $edge; border-radius: $radius; padding: 5px 7px; }
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus { border: 2px solid $accent;
    padding: 4px 6px; }
QDialog QPlainTextEdit:focus { border-color: $accent; }
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled { color: $edge;
    border-color: $line; }
QLineEdit, QDialog QPlainTextEdit { placeholder-text-color: $quiet; }
QLineEdit { lineedit-clear-button-icon: url("$icons/close.svg"); }
QLineEdit QToolButton { border: 0; padding: 0; }
QAbstractItemView QLineEdit, QAbstractItemView QLineEdit:focus { border-radius: 0; padding: 0; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down { border: 0; width: 26px; }
QComboBox::down-arrow { image: url("$icons/chevron-down.svg"); width: 14px; height: 14px; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: 0; width: 22px; }
QAbstractSpinBox::up-arrow { image: url("$icons/chevron-up.svg"); width: 12px; height: 12px; }
QAbstractSpinBox::down-arrow { image: url("$icons/chevron-down.svg"); width: 12px; height: 12px; }
QCheckBox, QRadioButton { spacing: 7px; outline: 0; }
QCheckBox::indicator, QRadioButton::indicator { background: $page; border: 1px solid $edge;
    border-radius: 4px; width: 16px; height: 16px; }
QRadioButton::indicator { border-radius: 9px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked { background: $accent;
    border-color: $accent; image: url("$icons/$check_on_accent.svg"); }
QCheckBox::indicator:focus, QRadioButton::indicator:focus { border: 2px solid $accent;
    width: 14px; height: 14px; }
QCheckBox::indicator:checked:focus, QRadioButton::indicator:checked:focus { border-color: $text; }
QProgressBar { color: $text; background: $hover; border: 0; border-radius: 3px;
    text-align: center; }
QProgressBar::chunk { background: $tint; border-radius: 3px; }
QProgressBar[textVisible="false"] { background: $line; min-height: 6px; max-height: 6px; }
QProgressBar[textVisible="false"]::chunk { background: $accent; }

QListView, QTreeView, QTableView { background: $page; border: 1px solid $line;
    border-radius: $radius; padding: 3px; outline: 0; gridline-color: $line;
    selection-color: $text; selection-background-color: $tint; }
QListView:focus, QTreeView:focus, QTableView:focus { border-color: $accent; }
QListView::item, QTreeView::item { padding: 5px 4px; border: 0; }
QListView { icon-size: 18px; }
QListView::item { border-radius: 5px; }
QListView::item:hover, QTreeView::item:hover { background: $hover; }
QListView::item:selected, QTreeView::item:selected { color: $text; background: $tint; }
QComboBox QListView, QComboBox QListView:focus { border: 1px solid $edge; border-radius: 0; }
QListView[kind="sidebar"] { background: transparent; border: 0; padding: 0; }
QListView[kind="sidebar"]::item { padding: 6px; border: 2px solid transparent;
    border-radius: $radius; }
QListView[kind="sidebar"]::item:selected:focus { border-color: $accent; }
QHeaderView { background: transparent; }
QHeaderView::section { color: $quiet; background: $page; font-size: $caption; border: 0;
    border-bottom: 1px solid $line; padding: 5px 7px; }

QScrollArea { border: 0; }
QAbstractScrollArea::corner { background: transparent; border: 0; }
QScrollBar { background: transparent; border: 0; }
QScrollBar:vertical { width: 14px; }
QScrollBar:horizontal { height: 14px; }
QScrollBar::handle { background: $edge; border-radius: 3px; margin: 4px; }
QScrollBar::handle:vertical { min-height: 32px; }
QScrollBar::handle:horizontal { min-width: 32px; }
QScrollBar::handle:hover { background: $quiet; border-radius: 5px; margin: 2px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }

QMenuBar { background: $window; padding: 0 4px; border-bottom: 1px solid $line; }
QMenuBar::item { margin-top: 6px; padding: 6px 9px; border-radius: 5px; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $page; border: 1px solid $line; padding: 5px; menu-scrollable: 1; }
QMenu::item { padding: 5px 20px 5px 10px; border-radius: 5px; }
QMenu::item:selected { color: $accent; background: $tint; }
QMenu::item:disabled { color: $edge; }
QMenu::indicator { width: 14px; height: 14px; left: 6px; }
QMenu::indicator:checked { image: url("$icons/$check_on_page.svg"); }
QMenu::separator { height: 1px; background: $line; margin: 5px 8px; }
QTabWidget::pane { border: 0; border-top: 1px solid $line; top: -1px; }
QTabBar { outline: 0; }
QTabBar::tab { color: $quiet; padding: 10px 12px 8px; border: 0;
    border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:selected:focus { background: $tint; }
#documents > QTabBar::tab { padding: 6px 6px 7px 13px; }
QStatusBar { border-top: 1px solid $line; color: $quiet; }
QStatusBar::item { border: 0; }
QStatusBar QLabel { padding: 0 6px; }
QStatusBar QToolButton { color: $quiet; padding: 1px 3px; }
QMainWindow::separator { background: $line; width: 1px; height: 1px; }
QMessageBox QLabel { padding: 8px 4px; }
QMessageBox #qt_msgbox_label { min-width: 340px; font-size: $heading; }
QFileDialog { backward-icon: url("$icons/chevron-left.svg");
    forward-icon: url("$icons/chevron-right.svg");
    filedialog-parent-directory-icon: url("$icons/chevron-up.svg");
    filedialog-new-directory-icon: url("$icons/new-folder.svg");
    filedialog-listview-icon: url("$icons/columns.svg");
    filedialog-detailedview-icon: url("$icons/rows.svg"); }

#notice { background: $tint; border-bottom: 1px solid $line; }
#welcome { background: $page; }
#strip { background: $window; border-top: 1px solid $line; }
#divider { background: $line; }
#card { background: $page; border: 1px solid $line; border-radius: 10px; }
""")


def style_sheet(colours: Mapping[str, str], dark: bool, points: float, radius: int) -> str:
    """Fill in the sheet for a theme's colours and the size of the desktop's font."""
    return _SHEET.substitute(
        colours,
        radius=f"{radius}px",
        icons=ICONS.as_posix(),
        check_on_accent="check-black" if dark else "check-white",
        check_on_page="check-white" if dark else "check-black",
        **{name: f"{points * scale:.1f}pt" for name, scale in _TYPE_SCALE.items()},
    )
