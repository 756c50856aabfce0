from PySide6.QtWidgets import QApplication

from oracle_desktop import Oracle
from oracle_desktop.ui.editor.marks import Kind


def menu_entries(user, last):
    user.press("Ctrl+.")
    menu = QApplication.activePopupWidget()
    entries = {
        action.text().replace("&", ""): action for action in menu.actions() if action.isVisible()
    }
    entries[last].trigger()
    menu.close()
    user.activate()


def underlined(user):
    return [mark.text for mark in user.editor.marks[Kind.GARBLED]]


def test_underlines_and_their_menu(user):
    user.type("😀 Take it with watter and flumbrix and more")
    user.wait(lambda: underlined(user) == ["watter", "flumbrix"])
    user.editor.move_to(18)
    menu_entries(user, "water")
    user.editor.move_to(30)
    menu_entries(user, "Add to My Words")
    user.wait(lambda: not any(underlined(user)))
    assert user.text == "😀 Take it with water and flumbrix and more"


def test_check_a_word(user):
    user.type("Wanjiru")
    user.press("Ctrl+Shift+K")
    dialog = QApplication.activeModalWidget()
    assert "Could be" in dialog.verdict.text()
    dialog.word.setText("asdkjh")
    user.wait(lambda: "gibberish" in dialog.verdict.text())


def test_code_that_opens_above_the_screen_is_not_underlined(user):
    code = "```\n" + "qzx = flumbrix teh\n" * 300 + "```\n"
    user.paste(code + "Take it with watter. Nous avons mangé du poisson avec les enfants.\n")
    user.wait(lambda: underlined(user))
    assert underlined(user) == ["watter"]


def test_a_correction_from_the_menu_is_forgotten_on_undo(user):
    user.type("Take it with watter now")
    user.wait(lambda: underlined(user))
    user.editor.move_to(15)
    menu_entries(user, "water")
    with Oracle() as oracle:
        assert oracle.profile.corrections() == {"watter": "water"}
        user.press("Ctrl+Z")
        assert oracle.profile.corrections() == {}
