"""What must hold for every control and command, whoever adds it."""

import itertools
from collections import Counter

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAccessible, QColor, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTreeWidget,
    QWidget,
)

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.dialogs.settings import SettingsDialog

CONTROLS = (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QProgressBar,
)
DIALOGS = ["settings", "my_words", "check_word", "shortcuts", "about", "reopen"]
Standard = QKeySequence.StandardKey
DESKTOPS = {
    # Where Qt's keys for a desktop differ from those that the tests otherwise get.
    "kde": {
        Standard.NextChild: ["Ctrl+Tab", "Ctrl+,"],
        Standard.PreviousChild: ["Ctrl+Shift+Backtab", "Ctrl+."],
        Standard.Replace: ["Ctrl+R"],
    },
    "gnome": {Standard.Replace: ["Ctrl+H"], Standard.FindNext: ["Ctrl+G", "F3"]},
    "macos": {
        Standard.NextChild: ["Ctrl+}", "Meta+Tab"],
        Standard.HelpContents: ["Ctrl+?"],
        Standard.Replace: [],
    },
}


def is_part_of_another(widget):
    """Qt's own pieces, such as a list's header or a field's clear button, go by their owner."""
    return (
        isinstance(widget, QScrollBar | QScrollArea)
        or isinstance(widget.parentWidget(), CONTROLS)
        or widget.objectName().startswith("qt_")
    )


def nameless(window):
    found = []
    for widget in window.findChildren(QWidget):
        if isinstance(widget, CONTROLS) and widget.isVisible() and not is_part_of_another(widget):
            # On Linux, a combo box's accessible name is its value, whatever it was given.
            name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            if isinstance(widget, QComboBox):
                name = widget.accessibleName()
            if not any(map(str.isalnum, name)):
                found.append(f"{type(widget).__name__} in {type(widget.parentWidget()).__name__}")
    return found


def mnemonic_clashes(texts):
    counts = Counter(QKeySequence.mnemonic(text).toString() for text in texts)
    return [key for key, count in counts.items() if key and count > 1]


def labels(window):
    buttons = window.findChildren(QAbstractButton)
    captions = [label for label in window.findChildren(QLabel) if label.buddy()]
    return [widget.text() for widget in (*buttons, *captions) if widget.isVisible()]


def pages(dialog):
    """Show each page of `dialog` in turn."""
    yield
    if isinstance(dialog, SettingsDialog):
        for place in range(dialog.sidebar.count()):
            yield dialog.sidebar.setCurrentRow(place)
    for tabs in dialog.findChildren(QTabBar):
        for place in range(tabs.count()):
            yield tabs.setCurrentIndex(place)


def test_the_check_finds_a_control_with_no_name(user):
    QLineEdit(user.window.status).show()
    assert nameless(user.window) == ["QLineEdit in StatusBar"]


@pytest.mark.parametrize("command", ["new", "keyboard", "dwell", "replace", "clean_up", "scores"])
def test_every_control_of_the_window_has_a_name_and_fits(user, command):
    window = user.window
    assert nameless(window) == []
    user.paste("She took the medecine with watter. Thank you ")
    window.menus.actions[command].trigger()
    user.settle()
    assert nameless(window) == []
    assert mnemonic_clashes(labels(window) + [menu.title() for menu in window.menus.menus]) == []
    assert window.minimumSizeHint().width() <= 800 and window.minimumSizeHint().height() <= 600


def check_dialog(user):
    dialog = QApplication.activeModalWidget()
    user.wait(dialog.isActiveWindow)
    for _ in pages(dialog):
        user.settle()
        assert nameless(dialog) == [] and mnemonic_clashes(labels(dialog)) == []
        smallest = dialog.minimumSizeHint()
        assert smallest.width() <= 800 and smallest.height() <= 570  # Under a title bar.


@pytest.mark.parametrize("command", DIALOGS)
def test_every_control_of_a_dialog_has_a_name_and_fits_with_the_keyboard(launch, tmp_path, command):
    (tmp_path / "note.txt").write_text("Wanjiru")
    user = launch(tmp_path / "note.txt")
    user.set(keyboard=True)
    user.window.menus.actions[command].trigger()
    check_dialog(user)


def test_so_has_every_control_of_my_words_once_it_has_entries(user):
    user.window.engine.change_profile(lambda oracle: oracle.profile.add_word("NovaCart"))
    user.set(keyboard=True)
    user.press("Ctrl+Shift+W")
    check_dialog(user)
    my_words = QApplication.activeModalWidget()
    buttons = [each for each in my_words.findChildren(QAbstractButton) if each.isVisible()]
    user.click(next(each for each in buttons if "List" in each.text()))
    assert QApplication.activeModalWidget() is not my_words
    check_dialog(user)


def test_no_two_entries_of_a_menu_share_a_letter(user):
    for menu in user.window.menus.menus:
        assert mnemonic_clashes(action.text() for action in menu.actions()) == [], menu.title()


@pytest.mark.parametrize("desktop", DESKTOPS)
def test_no_key_has_two_commands_on_any_desktop(launch, monkeypatch, desktop):
    usual = QKeySequence.keyBindings

    def bindings(standard):
        keys = DESKTOPS[desktop].get(standard)
        return usual(standard) if keys is None else [QKeySequence(key) for key in keys]

    monkeypatch.setattr(QKeySequence, "keyBindings", bindings)
    user = launch()
    keys = [key for action in user.window.menus.actions.values() for key in action.shortcuts()]
    keys += itertools.chain(*map(QShortcut.keys, user.window.findChildren(QShortcut)))
    assert [
        key for key, count in Counter(map(QKeySequence.toString, keys)).items() if count > 1
    ] == []
    assert set(bindings(Standard.NextChild)[:1]) <= set(keys)
    user.press("Ctrl+,")
    assert isinstance(QApplication.activeModalWidget(), SettingsDialog)


def test_the_page_swallows_no_commands_key(user):
    """A text field keeps its editing keys for itself, and only the Edit menu may share those."""
    shared = {"undo", "redo", "cut", "copy", "paste", "select_all"}
    for name, action in user.window.menus.actions.items():
        if name not in shared and action.shortcuts():
            chord = action.shortcut()[0]
            event = QKeyEvent(QEvent.Type.ShortcutOverride, chord.key(), chord.keyboardModifiers())
            event.ignore()
            QApplication.sendEvent(user.editor, event)
            assert not event.isAccepted(), name


def test_help_lists_every_key(user):
    user.press("Ctrl+/")
    table = QApplication.activeModalWidget().findChild(QTreeWidget)
    groups = map(table.topLevelItem, range(table.topLevelItemCount()))
    listed = {group.child(row).text(1) for group in groups for row in range(group.childCount())}
    native = QKeySequence.SequenceFormat.NativeText
    keys = {action.shortcut().toString(native) for action in user.window.menus.actions.values()}
    assert keys - {""} <= listed


def contrast(*colours):
    """WCAG 2's ratio of relative luminances."""

    def luminance(name):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


@pytest.mark.parametrize("name", theme.THEMES)
def test_contrast_meets_wcag_aa_and_high_contrast_meets_aaa(name):
    c = theme.THEMES[name]
    inks = c.text, c.quiet, c.accent, c.error, c.good, c.warning
    papers = c.page, c.window, c.tint, c.hover, c.highlight
    for pair in [*itertools.product(inks, papers), (c.on_accent, c.accent)]:
        assert contrast(*pair) >= (7 if name.startswith("contrast") else 4.5), pair
    assert contrast(c.edge, c.page) >= 3 and contrast(c.edge, c.window) >= 3


def test_icons_follow_the_theme(user):
    def ink():
        picture = user.window.toolbar.buttons["save"].icon().pixmap(18).toImage()
        places = itertools.product(range(picture.width()), range(picture.height()))
        return max((picture.pixelColor(*place) for place in places), key=QColor.alpha).lightness()

    light = ink()
    user.set(theme="contrast-dark")
    assert light < 128 < ink()
