import string
from itertools import chain, product

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from oracle_desktop.storage.settings import load_settings
from oracle_desktop.ui.pointer import keys
from oracle_desktop.ui.pointer.keyboard import Keyboard

STATES = list(product(keys.Layer, keys.Shift))


def test_the_keyboard_is_built_only_when_it_is_wanted(user):
    assert user.window.findChild(Keyboard) is None
    user.click(user.window.toolbar.buttons["keyboard"])
    assert user.window.pointer.keyboard.isVisible() and load_settings()[0].keyboard
    user.press("Ctrl+K")
    assert not user.window.pointer.keyboard.isVisible()
    assert not user.window.toolbar.buttons["keyboard"].isChecked()


def test_the_suggestions_are_directly_above_the_keys(user, pointer):
    user.press("Ctrl+F")
    bar, keyboard = user.window.completer.bar, user.window.pointer.keyboard
    assert bar.isVisible() and bar.mapToGlobal(QPoint(0, bar.height())) == keyboard.mapToGlobal(
        QPoint()
    )


def test_every_printable_ascii_character_has_a_key():
    faces = {key.face for state in STATES for key in chain(*keys.rows(*state))}
    assert faces >= set(string.ascii_letters + string.digits + string.punctuation)


@pytest.mark.parametrize("state", STATES)
def test_no_key_moves_between_layers_and_all_are_named(state):
    def shape(rows):
        return [[(key.indent, key.width) for key in row] for row in rows]

    rows = keys.rows(*state)
    assert shape(rows) == shape(keys.rows(*STATES[0])) and all(key.name for key in chain(*rows))
    assert [sum(map(sum, row)) for row in shape(rows)] == pytest.approx([keys.COLUMNS] * 4)


def test_shift_holds_for_one_letter_or_until_it_is_pressed_again(user, pointer):
    pointer.press("Shift", "Z", "o", "Space", "Shift", "Shift", "N", "H", "S", "Shift", "x")
    assert user.text == "Zo NHSx" and user.editor.hasFocus()


def test_the_letters_come_back_after_a_space_or_an_accent(user, pointer):
    pointer.press("123", "£", "4", "&", "Space", "z", "o", "àéñ", "ë", "s", "Enter")
    assert user.text == "£4& zoës\n"


def test_editing_keys(user, pointer):
    pointer.press(*"cats", "Backspace", "Left", "Left", "h", "End of the line", "Space", *"xyz")
    assert user.text == "chat xyz"
    pointer.press("Delete a word")
    assert user.text == "chat "
    pointer.press("Undo")
    assert user.text == "chat xyz"
    pointer.press("Redo", "Enter", "b", "Up", "Start of the line", "Right", "o", "Down", "y")
    assert user.text == "cohat \nby"


def test_shift_selects_with_the_arrows(user, pointer):
    pointer.press(*"plan", "Shift", "Left", "Left", "Left")
    assert user.editor.textCursor().selectedText() == "lan"


def test_the_keys_do_what_real_keys_do(user, pointer):
    user.set(auto_capitals=True, auto_i=True, space_after_marks=True)
    text = "so i went home,and slept.then thank you very mu\t.\n"
    for key in text:
        user.type(key)
    typed = user.text
    user.press("Ctrl+N")
    pointer.press(*({" ": "Space", "\t": "Tab", "\n": "Enter"}.get(key, key) for key in text))
    assert user.text == typed and typed.endswith("very much.\n")


def test_it_types_into_whichever_field_has_the_focus(user, pointer):
    user.window.menus.actions["find"].trigger()
    pointer.press(*"cat")
    assert user.window.find_bar.wanted.text() == "cat" and user.text == ""
    pointer.press("Escape", "x")
    assert user.text == "x"


def test_a_dialog_with_a_field_gets_keys_of_its_own(user, pointer):
    user.window.menus.actions["check_word"].trigger()
    dialog = QApplication.activeModalWidget()
    user.wait(lambda: dialog.findChild(Keyboard))
    pointer.press(*"zip")
    keyboard = dialog.findChild(Keyboard)
    assert dialog.word.text() == "zip" and dialog.rect().contains(keyboard.geometry())
    close = pointer.button("&Close")
    assert close.geometry().bottom() < keyboard.y()
    assert not user.window.pointer.keyboard.isEnabled()
    pointer.click(close)
    user.activate()
    pointer.press("a")
    assert user.text == "a"


@pytest.mark.parametrize(("command", "keyboard"), [("about", True), ("check_word", False)])
def test_other_dialogs_get_none(user, command, keyboard):
    user.set(keyboard=keyboard)
    user.window.menus.actions[command].trigger()
    dialog = QApplication.activeModalWidget()
    user.wait(dialog.isActiveWindow)
    assert dialog.findChild(Keyboard) is None


def test_dragging_the_grip_resizes_the_keys(user, pointer):
    grip, before = user.window.pointer.grip, pointer.key("q").height()
    QTest.mousePress(grip, Qt.MouseButton.LeftButton)
    QTest.mouseMove(grip, grip.rect().center() - QPoint(0, 40))
    QTest.mouseRelease(grip, Qt.MouseButton.LeftButton)
    user.wait(lambda: pointer.key("q").height() == before + 10)
    assert load_settings()[0].key_size == before + 10


def test_the_largest_keys_leave_a_small_window_its_size_and_its_page(user, pointer):
    user.set(key_size=120)
    user.wait(lambda: pointer.key("q").height() > 60)
    assert user.window.height() == 600 and user.editor.height() >= 60


def test_a_letter_is_written_corrected_and_saved_with_no_key(user, dweller, tmp_path, monkeypatch):
    def keys(*names):
        for name in names:
            dweller.dwell_on(dweller.key(name))

    def name_the_file():
        if not (dialog := QApplication.activeModalWidget()):
            QTimer.singleShot(5, name_the_file)
            return
        try:
            user.wait(lambda: dialog.findChild(Keyboard))
            keys(*"sam")
            assert dialog.findChild(QLineEdit).text() == "sam"
            keys("Enter")
        finally:
            if dialog.isVisible():
                dialog.reject()

    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    keys("Shift", *"Thank", "Space")
    dweller.dwell_on(dweller.chip("you"))
    dweller.dwell_on(dweller.chip("for"))
    keys(*"the", "Space", *"medecine.")
    dweller.dwell_on(user.window.toolbar.buttons["clean_up"])
    dweller.dwell_on(user.window.review.queue.card.choices[0])
    assert user.text == "Thank you for the medicine."
    dweller.leave()
    dweller.move(user.window.toolbar.buttons["save"])
    QTimer.singleShot(0, name_the_file)
    dweller.rest(1)
    [saved] = tmp_path.glob("sam*")
    assert saved.read_text() == "Thank you for the medicine."


def test_shift_and_tab_take_all_of_the_ghost_text(user, pointer):
    user.type("Please let me know if you h")
    user.wait(lambda: user.editor.ghost.endswith("questions"))
    pointer.press("Shift", "Tab")
    assert user.text.startswith("Please let me know if you have any questions")
