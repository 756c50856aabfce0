"""What a taken suggestion replaces, its endings, and the keys that take it."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.suggestions.keys import number_keys_label, numbered_place

ALT, META = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.MetaModifier


def start_with(user, text):
    """Load `text`, with the caret where it has "‸"."""
    user.editor.load(text.replace("‸", ""))
    user.editor.move_to(text.index("‸"))
    user.settle()


@pytest.mark.parametrize(
    ("text", "keys", "typed", "word", "result"),
    [
        ("I like ‸apples", [], "gree", "green", "I like green apples"),
        ("I like‸apples", [], " gree", "green", "I like green apples"),
        ("I like red ‸apples", ["Ctrl+Backspace"], "gree", "green", "I like green apples"),
        ("I like ‸apples", [], "big gree", "green", "I like big green apples"),
        ("I like ‸'Gala' best", [], "gree", "green", "I like green 'Gala' best"),
        ("I say ‸’tis so", [], "reall", "really", "I say really ’tis so"),
        ("The do‸'s bowl", [], "g", "dog's", "The dog's bowl"),
        ("It is (‸a plan)", [], "reall", "really", "It is (really a plan)"),
        ("The hei‸ght is", [], "", "heir", "The heir is"),
        ("The hei‸ght is", ["Backspace"] * 3, "wei", "weight", "The weight is"),
        ("The ‸height is", ["Del"] * 3, "wei", "weight", "The weight is"),
        ("A **very ‸** good", [], "import", "important", "A **very important** good"),
        ("A *very imp‸* point", [], "ort", "important", "A *very important* point"),
    ],
)
def test_only_what_was_typed_for_the_word_is_replaced(user, text, keys, typed, word, result):
    start_with(user, text)
    user.press(*keys)
    user.type(typed)
    user.take(word)
    assert user.text == result


def test_the_next_word_stays_after_going_back_to_mend_a_letter(user):
    start_with(user, "I like ‸apples")
    user.type("gee")
    user.press("Left", "Left")
    user.type("r")
    user.take("green")
    assert user.text == "I like green apples"


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("It is a well", "It is a well "),
        ("It was recommended", "It was recommended "),
        ("I spoke to my friend", "I spoke to my friend "),
        ("It is the plumber'", "It is the plumber's "),
        ("Ask Varnek’", "Ask Varnek’s "),
        ("At my parents'", "At my parents' "),
        ("She said 'hello'", "She said 'hello' "),
    ],
)
def test_tab_keeps_a_finished_word_and_a_typed_apostrophe(user, typed, result):
    user.type(typed)
    user.press("Tab")
    assert user.text == result


@pytest.mark.parametrize("mark", ["**", "*", "_", "__", "`", "~~", '"'])
def test_no_space_is_left_before_a_closing_mark(user, mark):
    user.type(f"So {mark}very import")
    user.press("Tab")
    user.type(mark)
    assert user.text == f"So {mark}very important{mark}"


@pytest.mark.parametrize("line", ["* It is very import", "A *big* and very import"])
def test_the_space_stays_before_an_opening_mark(user, line):
    user.type(line)
    user.press("Tab")
    user.type("*")
    assert user.text == line + "ant *"


@pytest.mark.parametrize(
    ("typed", "word", "key", "result"),
    [
        ("We wal", "walk", "Alt+7", "We walked "),
        ("We tr", "try", "Alt+6", "We tries "),
        ("We sto", "stop", "Alt+8", "We stopping "),
        ("To Lond", "London", "Alt+9", "To London's "),
    ],
)
def test_an_ending_is_one_key_away(user, typed, word, key, result):
    user.type(typed)
    user.take(word)
    assert len(user.offered) == 5
    user.press(key)
    assert user.text == result
    user.type(".")
    assert user.text == result.strip() + "."


def test_endings_are_clicked_undone_and_switched_off(user):
    user.set(bar="docked")
    bar = user.window.completer.bar
    targets = [chip.geometry() for chip in bar.chips[:5]]
    user.type("We wal")
    user.take("walk")
    assert [chip.word for chip in bar.ending_chips if chip.isVisible()] == ["-s", "-ed", "-ing"]
    assert [chip.geometry() for chip in bar.chips[:5]] == targets
    user.click(bar.ending_chips[2])
    assert user.text == "We walking "
    user.press("Ctrl+Z")
    assert user.text == "We walk "
    user.set(endings=False)
    user.type("and tal")
    user.take("talk")
    user.press("Alt+7")
    assert user.text == "We walk and talk "


def test_another_source_can_supply_the_choices(user):
    completer = user.window.completer
    user.type("I red it")
    completer.sources.append(
        lambda editor: (2, 5, ["read", "rid"]) if "red" in editor.text() else None
    )
    completer.refresh()
    user.settle()
    assert user.offered == ["read", "rid"]
    user.press("Alt+2")
    assert user.text == "I rid it" and len(user.offered) == 5


@pytest.mark.parametrize(("choice", "named"), [("tab", "Tab"), ("right", "right arrow")])
def test_the_empty_page_names_a_key_that_works_there(user, choice, named):
    user.set(accept_key=choice)
    first = user.offered[0]
    assert named in user.editor.placeholderText()
    user.press(choice.title())
    assert user.text == first + " "


def press(key, modifiers, text, scan_code=0):
    return QKeyEvent(QEvent.Type.KeyPress, key, modifiers, scan_code, 0, 0, text)


@pytest.mark.skipif(sys.platform != "linux", reason="These are X11's and Wayland's key codes.")
@pytest.mark.parametrize(
    "event",
    [(Qt.Key.Key_Eacute, ALT, "é", 11), (Qt.Key.Key_Eacute, ALT, "é"), (0x11A, ALT, "ě", 11)],
)
def test_the_digit_row_takes_a_word_on_any_layout(user, event):
    user.type("Thank you ")
    second = user.offered[1]
    QApplication.sendEvent(user.editor, press(*event))
    assert user.text == f"Thank you {second} "


def test_on_macos_option_and_a_digit_still_type(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert numbered_place(press(Qt.Key.Key_3, ALT, "#"), "alt") is None
    assert numbered_place(press(Qt.Key.Key_3, META, "3"), "alt") == 2
    assert number_keys_label("alt") == "Control+1 to Control+9"
