from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QLabel

from oracle_desktop.storage.settings import load_settings


def test_a_countdown_shows_and_then_the_key_is_pressed(user, dweller):
    key = dweller.key("k")
    dweller.move(key)
    dweller.rest(0.5)
    countdown = dweller.dwell.countdown
    assert user.text == "" and countdown.isVisible() and countdown.done == 0.5
    assert countdown.mapToGlobal(QPoint()) == key.mapToGlobal(QPoint())
    half = countdown.grab().toImage()
    dweller.rest(0.25)
    assert countdown.grab().toImage() != half
    dweller.rest(0.25)
    assert user.text == "k" and dweller.dwell.countdown is None


def test_the_real_timer_clicks_after_the_time_that_is_set(user, pointer):
    user.set(dwell=True, dwell_time=300)
    key = pointer.key("k")
    QCursor.setPos(key.mapToGlobal(key.rect().center()))
    user.wait(lambda: user.text == "k")


def test_a_longer_time(user, dweller):
    user.set(dwell_time=2000)
    dweller.dwell_on(dweller.key("k"))
    assert user.text == ""
    dweller.rest(1)
    assert user.text == "k"


def test_a_key_repeats_only_after_the_pointer_has_left_it(user, dweller):
    key = dweller.key("l")
    dweller.dwell_on(key)
    for x in (3, -4, 3):  # A tremor over its edge is not leaving.
        dweller.move(key, QPoint(x, 10))
        dweller.rest(2)
    assert user.text == "l"
    dweller.dwell_on(key)
    assert user.text == "ll"


def test_passing_over_keys_presses_none_and_a_tremor_does_not_restart(user, dweller):
    for name in "asdf":
        dweller.move(dweller.key(name))
        dweller.rest(0.6)
    assert user.text == ""
    dweller.move(dweller.key("f"), QPoint(-3, 10))
    dweller.rest(0.4)
    assert user.text == "f"


def test_the_next_suggestion_in_the_same_place_is_not_taken(user, dweller):
    user.type("Thank you very mu")
    dweller.dwell_on(dweller.chip("much"))
    dweller.rest(3)
    assert user.text == "Thank you very much "


def test_the_countdown_restarts_when_the_word_changes(user, dweller):
    user.type("Thank ")
    dweller.move(dweller.chip("you"))
    dweller.rest(0.9)
    user.type("go")
    dweller.rest(0.9)
    assert user.text == "Thank go"


def test_what_comes_under_a_resting_pointer_is_not_clicked(user, dweller):
    place = dweller.key("g").mapTo(user.window, QPoint(10, 10))
    user.set(keyboard=False)
    dweller.move(user.window, place)
    user.set(keyboard=True)
    dweller.rest(3)
    assert user.text == ""


def test_a_click_by_hand_is_not_repeated(user, dweller):
    dweller.move(dweller.key("k"))
    dweller.press("k")
    dweller.rest(2)
    assert user.text == "k"


def test_in_a_pause_only_the_pause_buttons_work(user, dweller):
    for pause in (dweller.key("Dwell to click"), user.window.status.dwell):
        text = user.text
        dweller.dwell_on(pause)
        dweller.dwell_on(dweller.key("k"))
        assert user.text == text and user.window.status.dwell.text() == "Resume Dwell"
        dweller.dwell_on(pause)
        dweller.dwell_on(dweller.key("k"))
        assert user.text == text + "k"


def test_the_key_switches_dwelling_on_and_is_not_then_dwelt_on(user, pointer):
    QCursor.setPos(pointer.key("Dwell to click").mapToGlobal(QPoint(20, 20)))
    pointer.press("Dwell to click")
    pointer.move(pointer.key("Dwell to click"), QPoint(9, 9))
    pointer.rest(2)
    assert pointer.dwell.is_active and load_settings()[0].dwell


def test_the_page_is_for_resting_until_the_caret_key_is_pressed(user, dweller):
    user.type("one two")
    page, start = user.editor.viewport(), user.editor.cursorRect(user.editor.cursor_over(4, 4))
    dweller.dwell_on(page, start.center())
    assert user.editor.textCursor().position() == 7
    dweller.dwell_on(dweller.key("Place the caret by dwelling"))
    dweller.dwell_on(page, start.center())
    assert user.editor.textCursor().position() == 4 and not dweller.dwell.places_caret


def test_menus_and_tabs(user, dweller):
    bar, tabs, actions = user.window.menuBar(), user.window.tabs, user.window.menus.actions
    dweller.dwell_on(bar, bar.actionGeometry(bar.actions()[0]).center())
    menu = QApplication.activePopupWidget()
    dweller.dwell_on(menu, menu.actionGeometry(actions["new"]).center())
    assert tabs.currentIndex() == 1 and QApplication.activePopupWidget() is None
    dweller.dwell_on(tabs.tabBar(), QPoint(20, 12))
    assert tabs.currentIndex() == 0


def test_dwelling_outside_a_menu_only_closes_it(user, dweller):
    bar = user.window.menuBar()
    dweller.dwell_on(bar, bar.actionGeometry(bar.actions()[0]).center())
    assert QApplication.activePopupWidget()
    dweller.dwell_on(dweller.key("p"))
    assert QApplication.activePopupWidget() is None and user.text == ""


def test_a_dialog_is_worked_and_the_window_behind_it_is_not(user, dweller):
    user.set(keyboard=False)
    dweller.dwell_on(user.window.toolbar.buttons["settings"])
    dialog = QApplication.activeModalWidget()
    dialog.move(0, 80)
    dweller.move(user.window.toolbar.buttons["keyboard"])
    assert dweller.dwell.countdown is None
    choice = dialog.controls["bar"].focusProxy()
    dweller.dwell_on(choice)
    options = choice.view()
    dweller.dwell_on(options.viewport(), options.visualRect(choice.model().index(1, 0)).center())
    assert load_settings()[0].bar == "docked"
    pages = dialog.sidebar
    dweller.dwell_on(pages.viewport(), pages.visualItemRect(pages.item(1)).center())
    dweller.dwell_on(dialog.controls["underline"])
    assert not load_settings()[0].underline
    dweller.dwell_on(dweller.button("&Close"))
    assert QApplication.activeModalWidget() is None


def test_leaving_the_window_ends_the_countdown(user, dweller):
    dweller.move(dweller.key("q"))
    QApplication.sendEvent(user.window, QEvent(QEvent.Type.Leave))
    dweller.rest(2)
    assert user.text == ""


def test_the_scroll_bar_turns_a_page_even_with_a_tremor_beside_it(user, dweller):
    user.paste("line\n" * 200)
    bar = user.editor.verticalScrollBar()
    before = bar.value()
    dweller.move(bar, QPoint(2, 20))
    dweller.move(bar, QPoint(-3, 20))
    dweller.rest(1)
    assert before - 2 * bar.pageStep() < bar.value() < before - 1


def test_a_tooltip_over_part_of_a_key_does_not_stop_the_countdown(user, dweller):
    key = dweller.key("Enter")
    dweller.move(key, QPoint(20, 40))
    dweller.move(key, QPoint(20, 5))
    tip = QLabel("Enter", user.window, Qt.WindowType.ToolTip)
    tip.setGeometry(QRect(key.mapToGlobal(QPoint(10, 25)), QSize(60, 25)))
    tip.show()
    assert QApplication.widgetAt(key.mapToGlobal(QPoint(20, 40))) is tip
    dweller.rest(1)
    assert user.text == "\n"
