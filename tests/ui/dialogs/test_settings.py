from dataclasses import fields

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from oracle_desktop.storage.settings import CHOICES, Settings, load_settings
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.dialogs.settings_pages import OPTIONS, PAGES

REMEMBERED = {"context_offered", "profile", "recent_files", "open_files", "geometry"}


@pytest.fixture
def dialog(user):
    user.press("Ctrl+,")
    dialog = QApplication.activeModalWidget()
    user.wait(dialog.isActiveWindow)
    return dialog


def control(dialog, setting):
    for place in range(len(PAGES)):
        dialog.sidebar.setCurrentRow(place)
        if setting in dialog.controls and dialog.controls[setting].isVisible():
            return dialog.controls[setting]
    raise AssertionError(f"{setting} has no control")


def press(user, parent, name):
    buttons = parent.findChildren(QAbstractButton)
    user.click(next(button for button in buttons if button.accessibleName() == name))


def test_every_setting_has_a_control_that_changes_it(user, dialog, tmp_path):
    for field in fields(Settings):
        if field.name in REMEMBERED:
            continue
        shown = control(dialog, field.name)
        if type(field.default) is bool and shown.isEnabled():
            user.click(shown.focusProxy())
            assert getattr(load_settings()[0], field.name) is not field.default
        elif type(field.default) is int:
            press(user, shown, f"{shown.focusProxy().accessibleName()}: more")
            assert getattr(load_settings()[0], field.name) > field.default
        elif field.name in OPTIONS and field.name != "theme":
            QTest.keyClick(shown.focusProxy(), Qt.Key.Key_End)
            assert getattr(load_settings()[0], field.name) == [*OPTIONS[field.name]][-1]


def test_every_choice_has_a_text():
    named = {name: set(values) for name, values in CHOICES.items() if isinstance(values, tuple)}
    assert {name: set(options) for name, options in OPTIONS.items()} == named
    assert named["theme"] == {"system", *theme.THEMES}


def test_a_swatch_changes_the_theme_at_once(user, dialog):
    press(user, control(dialog, "theme"), "Cream")
    assert user.editor.palette().base().color().name() == theme.THEMES["cream"].page


def test_seconds_are_stored_as_milliseconds(user, dialog):
    control(dialog, "dwell_time").setFocus()
    user.press("Up", "Up", "Up")
    assert load_settings()[0].dwell_time == 1300


def test_the_database_can_be_chosen_and_reset(user, dialog, tmp_path):
    user.pick(tmp_path / "mine.sqlite")
    choose, reset = control(dialog, "database").findChildren(QAbstractButton)
    user.click(choose)
    assert load_settings()[0].database == str(tmp_path / "mine.sqlite")
    user.click(reset)
    assert load_settings()[0].database == "" and reset.isHidden()


def test_a_font_that_has_gone_is_named_and_kept(user, dialog):
    user.set(font_family="Vanished Sans")
    fonts = control(dialog, "font_family").findChild(QComboBox)
    assert "Vanished Sans" in fonts.currentText()
    assert load_settings()[0].font_family == "Vanished Sans"


@pytest.mark.parametrize("setting", ["bar", "suggestions"])
def test_the_wheel_changes_no_setting(user, dialog, setting):
    before, still = user.window.preferences.now, Qt.KeyboardModifier.NoModifier
    place, turn = (QPointF(5, 5), QPointF(5, 5)), (QPoint(), QPoint(0, -120))
    wheel = QWheelEvent(
        *place, *turn, Qt.MouseButton.NoButton, still, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(control(dialog, setting).focusProxy(), wheel)
    assert user.window.preferences.now == before


def test_tab_goes_down_the_page_and_then_to_close(user, dialog):
    control(dialog, "microphone")
    stops = []
    for _ in range(5):
        user.press("Tab")
        stops.append(dialog.focusWidget().accessibleName() or dialog.focusWidget().text())
    assert stops == ["Microphone", "Voice", "Reading speed", "Say suggestions", "&Close"]
