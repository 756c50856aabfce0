import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QPushButton

from oracle_desktop.storage.settings import load_settings
from oracle_desktop.ui.common import theme
from oracle_desktop.ui.common.widgets import choose


def test_find_goes_round_in_both_directions(user):
    user.paste("😀 it’s one, IT'S two")
    user.press("Ctrl+F")
    user.type("it's")
    places = [user.editor.textCursor().selectionStart()]
    for chord in ("Return", "Return", "Shift+Return"):
        user.press(chord)
        places.append(user.editor.textCursor().selectionStart())
    assert places == [3, 13, 3, 13]
    user.type("zzz")
    assert user.window.find_bar.outcome.text() == "Not found"
    user.press("Esc")
    assert user.editor.hasFocus()


def test_replace_all_is_literal_and_one_undo_step(user):
    user.paste(text := "A cat. a catalogue (cat) " * 2000)
    user.press("Ctrl+R")
    bar = user.window.find_bar
    bar.wanted.setText("cat")
    bar.replacement.setText(r"\1 cat")
    bar.whole_words.setChecked(True)
    bar.replace_all()
    assert user.text == r"A \1 cat. a catalogue (\1 cat) " * 2000
    user.editor.undo()
    assert user.text == text


def test_an_unsaved_tab_goes_by_its_first_words(user, tmp_path):
    tabs = user.window.tabs
    user.type("\nDear Q&A team, thank you for writing\nIt is")
    user.wait(lambda: tabs.tabText(0) == "• Dear Q&&A team, thank…")
    assert "Dear" not in user.window.windowTitle()  # Other programs can read the title.
    user.save_as(tmp_path / "reply.txt")
    assert tabs.tabText(0) == "reply.txt"


def test_the_score_panel(user):
    user.type("Thank you very ")
    user.press("Ctrl+I")
    panel = user.window.scores

    def top():
        item = panel.table.topLevelItem(0)
        return [item.text(column) for column in range(5)] if item else [""]

    user.wait(lambda: top()[0] == "much")
    assert float(top()[1]) > 80 and top()[2:4] == ["thank you very", "0"] and "n-gram" in top()[4]
    panel.method.setCurrentText("longest-match")
    panel.count.setValue(3)
    panel.phrase.setText("Please let me ")
    user.wait(lambda: top()[0] == "know" and panel.table.topLevelItemCount() == 3)
    place = panel.table.visualItemRect(panel.table.topLevelItem(0)).center()
    QTest.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert user.text == "Thank you very know "


def test_settings_apply_at_once_and_are_kept(user):
    user.set(suggestions=9, font_size=20, bar="docked", theme="dark", number_keys="function")
    user.set(ghost_text=False, auto_space=False, filter_offensive=False)
    user.type("Oh ")
    bar = user.window.completer.bar
    assert bar.docked and len(user.offered) == 9 and theme.current() is theme.DARK
    assert user.editor.font().pointSize() == bar.chips[0].font().pointSize() == 20
    targets = [chip.geometry() for chip in bar.chips]
    user.type("what the fuc")
    assert targets == [chip.geometry() for chip in bar.chips] and targets[0].height() >= 44
    assert user.editor.ghost == ""
    user.press("F1")
    assert user.text == "Oh what the fuck" and load_settings()[0] == user.window.preferences.now


@pytest.mark.parametrize(("choice", "key"), [("enter", "Return"), ("right", "Right")])
def test_other_accept_keys(user, choice, key):
    user.set(accept_key=choice)
    user.type("Thank you very mu")
    user.press(key, "Tab")
    assert user.text == "Thank you very much \t"


def test_zoom(user):
    user.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    assert user.editor.font().pointSize() == 14
    user.press("Ctrl+0")
    assert user.editor.font().pointSize() == 13


def test_about_credits_every_source(user, oracle):
    user.press("Ctrl+Shift+B")
    credits = QApplication.activeModalWidget().findChild(QPlainTextEdit).toPlainText()
    assert all(line.partition(":")[0] in credits for line in oracle.credits.splitlines())


def test_suggestions_are_named_and_announced(user, monkeypatch):
    heard = []
    user.type("Thank you very mu")
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: heard.append(event.message())
    )
    user.press("Ctrl+Shift+Space")
    chip = QAccessible.queryAccessibleInterface(user.window.completer.bar.chips[0])
    assert chip.text(QAccessible.Text.Name) == "Suggestion 1: much" and heard[0].startswith(
        "1 much, 2 "
    )


def test_the_context_model_is_offered_once(launch):
    assert "271 MB" in launch().notices and launch().notices == ""


def test_the_first_launch_greets_until_the_first_letter(launch):
    first = launch()
    assert first.window.welcome.isVisible() and first.editor.hasFocus()
    first.type("a")
    assert first.window.welcome.isHidden() and launch().window.welcome is None


def test_the_greeting_leads_to_the_keyboard(user):
    user.click(user.window.welcome.findChildren(QPushButton)[-1])
    assert user.window.pointer.keyboard.isVisible() and user.window.welcome.isHidden()
    assert user.editor.hasFocus()


@pytest.mark.parametrize(("pressed", "value"), [("Zero", 0), ("Both", "both"), ("Cancel", None)])
def test_a_question_returns_the_value_of_its_button(user, pressed, value):
    answers, choices = [], {"&Zero": 0, "&Both": "both"}
    user.answering(pressed, lambda: answers.append(choose(user.window, "?", choices)))
    assert answers == [value]


def test_the_level_meter_moves_no_toolbar_button(user):
    def places():
        return [button.geometry() for button in user.window.toolbar.buttons.values()]

    before = places()
    user.window.toolbar.meter.show()
    QApplication.processEvents()
    assert places() == before


def test_a_narrow_window_keeps_every_menu_and_button(user):
    window, bar = user.window, user.window.menuBar()
    window.resize(100, 400)
    user.wait(lambda: window.width() < 700)
    QApplication.processEvents()
    last_menu = bar.actionGeometry(bar.actions()[-1])
    assert bar.actionAt(last_menu.center()) and last_menu.right() < window.toolbar.x()
    assert all(each.width() >= each.sizeHint().width() for each in window.toolbar.buttons.values())
    assert window.toolbar.geometry().right() < window.width()
