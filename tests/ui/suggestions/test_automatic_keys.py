import random

import pytest


def test_capitals_i_and_spaces_come_by_themselves(user):
    user.type("hello,i think so.see example.org or notes.txt, i.e. soon\nbye", settle=False)
    assert user.text == "Hello, I think so. See example.org or notes.txt, i.e. soon\nBye"


@pytest.mark.parametrize("key", ["Backspace", "Ctrl+Z"])
@pytest.mark.parametrize(
    ("typed", "shown"), [("h", "H"), ("So i ", "So I "), ("Yes,w", "Yes, w"), ("ok.w", "Ok. W")]
)
def test_the_next_key_takes_it_back_for_good(user, typed, shown, key):
    user.type(typed)
    assert user.text == shown
    user.press(key)
    user.type("ow now")
    assert user.text == typed.replace("ok", "Ok") + "ow now"


def test_a_later_backspace_deletes_as_usual_and_an_address_is_still_seen(user):
    user.type("exampel")
    user.press("Backspace", "Backspace")
    assert user.text == "Examp"
    user.type("le.org")
    user.press("Backspace")
    assert user.text == "example.or"


def test_own_capitals_and_spaces_come_out_exactly_at_full_speed(user):
    text = (
        "Dear Dr. Lee,\nThe dose is 2.5 mg, i.e. half. See https://example.org/a.b?c=d, or write "
        "to ann.lee@example.org. notes.txt has it all; iPhone users, too! 😀 Thanks."
    )
    user.type(text, settle=False)
    assert user.text == text


@pytest.mark.parametrize(
    "text", ["```\nfor i in range,x\nprint a.b", "Run `for i in a,bc` now", "    pip install it"]
)
def test_code_is_left_alone(user, text):
    user.type(text)
    assert user.text == text


def test_a_mark_after_a_taken_word_still_gets_its_space(user):
    user.type("thank yo")
    user.press("Tab")
    user.type(".see you")
    assert user.text == "Thank you. See you"


def test_a_taken_word_gets_the_space_that_its_first_letters_did_not(user):
    user.type("it took decades.hu")  # So far it could be an address in Hungary.
    assert user.text == "It took decades.hu"
    user.take("Hundreds")
    assert user.text == "It took decades. Hundreds "


def test_the_switches(user):
    user.set(auto_capitals=False, auto_i=False, space_after_marks=False)
    user.type("so,i go")
    assert user.text == "so,i go"


def test_random_keys_lose_nothing_and_all_can_be_undone(user):
    chance = random.Random(3)
    pieces = [*" ,.?\n'\"*", " ", "i", "so", "we", "org", "é", "😀", "5", "- ", "İ", "ß"]
    for _ in range(300):
        if chance.random() < 0.75:
            before, keys = user.text, chance.choice(pieces)
            user.type(keys, settle=False)
            if keys != "\n":  # That may go on with a list, or end it.
                assert len(user.text.replace(" ", "")) == len((before + keys).replace(" ", ""))
        else:
            user.press(chance.choice(["Backspace", "Left", "End", "Alt+1", "Alt+2", "Alt+7"]))
    while user.editor.document().isUndoAvailable():
        user.editor.undo()
    assert user.text == "" and "error" not in user.notices
