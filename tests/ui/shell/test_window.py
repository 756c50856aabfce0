import itertools

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTreeWidget

from oracle_desktop.storage.settings import load_settings
from oracle_desktop.ui.common import theme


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
        return [item.text(column) for column in range(6)] if item else [""]

    user.wait(lambda: top()[0] == "much")
    assert float(top()[1]) > 80 and top()[3:5] == ["thank you very", "0"] and "n-gram" in top()[5]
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
    assert targets == [chip.geometry() for chip in bar.chips] and targets[0].height() >= 56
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


def test_every_action_has_its_own_key_and_help_lists_it(user):
    actions = user.window.menus.actions.values()
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    user.press("Ctrl+/")
    assert QApplication.activeModalWidget().findChild(QTreeWidget).topLevelItemCount() > len(
        actions
    )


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


@pytest.mark.parametrize("colours", theme.THEMES.values(), ids=theme.THEMES)
def test_contrast_meets_wcag_aa(colours):
    def luminance(name):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    inks, papers = (
        (colours.text, colours.quiet, colours.accent, colours.error, colours.good, colours.warning),
        (colours.page, colours.window, colours.tint, colours.hover, colours.highlight),
    )
    for pair in [*itertools.product(inks, papers), (colours.on_accent, colours.accent)]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair
