import json

from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.editor.marks import Kind

NOTE = "😀😀 Take it with watter. Thank you four your <b>help</b>. We got the reciept today."
CLEAN = NOTE.replace("watter", "water").replace("reciept", "receipt")


def originals(user):
    return [item.correction.original for item in user.window.review.pending]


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


def test_review_by_keyboard(user):
    user.paste(NOTE)
    user.press("Ctrl+D")
    assert originals(user) == ["watter", "four", "reciept"] and user.text == NOTE
    user.press("S")
    assert "your &lt;b&gt;help" in user.window.review.sentence.text()
    second = user.window.review.pending[1].correction.alternatives[1]
    user.press("Return", "2", "Esc")
    assert user.text == NOTE.replace("four", "for").replace("reciept", second)
    assert user.editor.hasFocus() and not user.editor.textCursor().hasSelection()


def test_all_confident_is_one_undo_step(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "A")
    assert user.text == CLEAN and originals(user) == ["four"]
    user.press("Ctrl+Z")
    assert user.text == NOTE


def test_only_the_selection_is_cleaned(user):
    user.paste(NOTE)
    user.press(*["Shift+Left"] * 10, "Ctrl+D")
    assert originals(user) == ["reciept"]


def test_edits_while_it_runs_and_during_review_misplace_nothing(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "Ctrl+Home", settle=False)
    user.type("Hi! ", settle=False)
    user.settle()
    assert user.editor.hasFocus() and user.offered
    user.type("Again. ")
    user.press("Ctrl+End", *["Left"] * 7)
    user.type("s")
    user.press("Ctrl+J", "A")
    assert user.text == "Hi! Again. " + CLEAN.replace("receipt", "reciepts")


def test_cancel_leaves_the_text_alone(user):
    user.paste(text := "Take it with watter. " * 20_000)
    user.press("Ctrl+D", settle=False)
    user.window.review.close()
    user.settle()
    assert originals(user) == [] and user.text == text


def test_an_accepted_correction_is_remembered(user):
    user.paste("we walked to the brakwater")
    user.press("Ctrl+D")
    chosen = user.window.review.pending[0].correction.alternatives[1]
    user.press("2", "Esc", "Ctrl+N")
    user.paste("a brakwater again")
    user.press("Ctrl+D", "A")
    assert user.text == f"a {chosen} again"


def test_a_recognisers_json_opens_as_text(launch, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"segments": [{"text": " take it with watter"}]}))
    user = launch(tmp_path / "a.json")
    user.press("Ctrl+D", "A")
    assert (user.text, user.editor.origin.path) == ("take it with water", None)


def test_underlines_and_their_menu(user):
    user.type("😀 take it with watter and flumbrix and more")
    user.wait(lambda: underlined(user) == ["watter", "flumbrix"])
    user.editor.move_to(18)
    menu_entries(user, "water")
    user.editor.move_to(30)
    menu_entries(user, "Add to My Words")
    user.wait(lambda: not any(underlined(user)))
    assert user.text == "😀 take it with water and flumbrix and more"


def test_check_a_word(user):
    user.type("Wanjiru")
    user.press("Ctrl+Shift+K")
    dialog = QApplication.activeModalWidget()
    assert "Could be" in dialog.verdict.text()
    dialog.word.setText("asdkjh")
    user.wait(lambda: "gibberish" in dialog.verdict.text())
