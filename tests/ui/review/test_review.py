import json

import pytest
from PySide6.QtWidgets import QApplication

from oracle_desktop import Oracle
from oracle_desktop.ui.editor.marks import Kind

NOTE = "😀😀 Take it with watter. Thank you four your <b>help</b>. We got the reciept today."
CLEAN = NOTE.replace("watter", "water").replace("reciept", "receipt")


def originals(user):
    return [item.correction.original for item in user.window.review.pending]


def remembered():
    with Oracle() as oracle:
        return oracle.profile.corrections()


def test_review_by_keyboard(user):
    user.paste(NOTE)
    user.press("Ctrl+D")
    assert originals(user) == ["watter", "four", "reciept"] and user.text == NOTE
    user.press("S")
    assert "your &lt;b&gt;help" in user.window.review.queue.card.sentence.text()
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


def test_esc_stops_a_running_cleanup(user):
    user.paste(text := "Take it with watter. " * 20_000)
    user.press("Ctrl+D", settle=False)
    assert user.window.review.running.isVisible() and user.editor.hasFocus()
    user.press("Esc")
    assert not user.window.review.isVisible() and originals(user) == [] and user.text == text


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


def test_the_card_shows_the_change_its_reason_and_its_place(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "Down")
    card, found = user.window.review.queue.card, user.window.review.pending[1].correction
    assert ">four</s>" in card.sentence.text() and ">for</b>" in card.sentence.text()
    assert card.reason.text() == found.reason != "" and card.choices[0].text() == "for"
    assert [mark.text for mark in user.editor.marks[Kind.CURRENT]] == ["four"]
    assert not user.offered
    user.press("Esc")
    assert user.editor.marks[Kind.CURRENT] == []


def test_an_undone_correction_is_forgotten_and_back_in_the_review(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "Return")
    assert remembered() == {"watter": "water"} and originals(user) == ["four", "reciept"]
    user.press("Ctrl+Z")
    assert remembered() == {} and originals(user) == ["watter", "four", "reciept"]
    user.press("Ctrl+Shift+Z")
    assert remembered() == {"watter": "water"} and originals(user) == ["four", "reciept"]
    user.press("Ctrl+Z")
    second = user.window.review.pending[0].correction.alternatives[1]
    user.press("2")
    assert user.text == NOTE.replace("watter", second)


def test_an_undo_after_the_review_has_closed_still_forgets(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "Return", "Esc")
    user.type(" and")
    user.press("Ctrl+Z")
    assert remembered() == {"watter": "water"}
    user.press("Ctrl+Z")
    assert (user.text, remembered()) == (NOTE, {})
    for _ in range(4):  # The undo stack grows deeper than it was.
        user.paste("no redo")
    assert remembered() == {}


def test_back_takes_back_skips_and_changes_in_turn(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "Return", "S", "Return")
    finished = user.window.review.finished
    assert finished.isVisible() and finished.text.text() == "2 corrections made, 1 passed over."
    user.press("B")
    assert originals(user) == ["reciept"]
    user.press("B", "B", "B")
    assert originals(user) == ["watter", "four", "reciept"] and user.text == NOTE


def test_type_your_own(user):
    user.paste(NOTE)
    user.press("Ctrl+D", "T", "Esc", "T")
    user.type("warm milk")
    user.press("Return")
    assert user.text == NOTE.replace("watter", "warm milk")
    assert remembered() == {"watter": "warm milk"} and user.window.review.queue.hasFocus()


def test_change_all_is_one_step_and_follows_the_case(user):
    user.paste(text := "We got the reciept. Reciept and leter came. I lost the reciept.")
    user.press("Ctrl+D", "T")
    user.type("bill")
    user.press("Shift+Return")
    assert user.text == "We got the bill. Bill and leter came. I lost the bill."
    assert originals(user) == ["leter"]
    user.press("Ctrl+Z")
    assert user.text == text and len(originals(user)) == 4


def test_a_choice_comes_first_where_the_word_recurs(user):
    user.paste("Take it with watter. " * 3)
    user.press("Ctrl+D")
    second = user.window.review.pending[0].correction.alternatives[1]
    user.press("2", "C")
    assert user.text == f"Take it with {second}. " * 3


def test_add_to_my_words(user):
    user.paste(text := "We got the reciept and the leter, and lost the reciept.")
    user.press("Ctrl+D", "W")
    assert originals(user) == ["leter"] and user.text == text
    user.press("Esc", "Ctrl+D")
    assert originals(user) == ["leter"]


def test_a_hundred_corrections_take_a_hundred_keys(user):
    user.paste("Take it with watter. We got the reciept today.\n" * 50)
    user.press("Ctrl+D")
    assert len(originals(user)) == 100
    keys = 0
    while user.window.review.pending:
        user.press("Return", settle=False)
        keys += 1
        assert keys <= 100
    user.settle()
    assert user.text == "Take it with water. We got the receipt today.\n" * 50


def test_review_by_pointer_with_buttons_that_stay_put(user):
    user.paste(NOTE + " Send it to Anna, no wait, to Tom.")
    user.press("Ctrl+D")
    review, places = user.window.review, set()
    first, skip = review.queue.card.choices[0], review.queue.skip
    for button in (first, skip, review.queue.back, skip, first, first):
        QApplication.processEvents()  # Layouts settle.
        places.add(
            tuple(each.mapTo(review, each.rect().center()).toTuple() for each in (first, skip))
        )
        user.click(button)
    user.click(review.done)
    assert user.text == CLEAN + " Send it to Tom." and len(places) == 1
    assert not review.isVisible()


def test_sound_text_says_that_there_is_nothing_to_correct(user):
    user.paste("Thank you for your help.")
    user.press("Ctrl+D")
    assert user.window.review.finished.title.text() == "Nothing to correct"
    assert not user.window.review.restore.isVisible()
    user.press("Return")
    assert user.editor.hasFocus() and user.text == "Thank you for your help."


@pytest.mark.logs
def test_a_cleanup_that_fails_says_so(user, monkeypatch):
    monkeypatch.setattr(Oracle, "clean", lambda *_, **__: 1 / 0)
    user.paste(NOTE)
    user.press("Ctrl+D")
    assert "could not finish" in user.window.review.finished.title.text()
    assert "ZeroDivisionError" in user.notices


def test_text_with_no_marks_gets_an_offer_to_restore_them(user):
    user.paste("thank you for your letter i will call you on monday can you send me the report")
    user.press("Ctrl+D", "R", "A")
    assert user.text == (
        "Thank you for your letter. I will call you on Monday. Can you send me the report?"
    )


def test_the_settings_choose_the_options(user):
    user.set(restore_sentences=True, write_numbers=True, remove_fillers=True)
    user.paste("um metformen cost twenty dollars")
    user.press("Ctrl+D", "A", "Return")
    assert user.text == "Metformin cost $20."


def test_a_selection_inside_code_is_left_alone(user):
    user.paste("```\nfirst line\ntake it with watter")
    user.press("Shift+Home", "Ctrl+D")
    assert originals(user) == []
