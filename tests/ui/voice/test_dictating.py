"""What becomes of recognised phrases in the real window. No model or microphone is needed."""

import time
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle_desktop.speech.dictated import as_dictated
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.voice import writer
from tests.speech.voices import phrase


@pytest.fixture
def say(user, oracle):
    tidy = partial(oracle.clean, punctuation=True, capitals=True, dictating=True)

    def deliver(*said, ago=0.0, document=None, phrases=None):
        phrases = phrases or [phrase(each) if isinstance(each, str) else each for each in said]
        for dictated in as_dictated(phrases, tidy, oracle.listener.terms().is_ordinary):
            user.window.dictation.caret.receive(
                document or user.editor, time.monotonic() - ago, dictated
            )
        user.settle()

    return deliver


def load(user, text):
    """Show `text`, with the caret at its "|"."""
    user.editor.load(text.replace("|", ""))
    user.editor.move_to(len(text.partition("|")[0].encode("utf-16-le")) // 2)


def marked(user):
    return [mark.text for mark in user.editor.marks[Kind.DOUBTFUL]]


@pytest.mark.parametrize(
    ("page", "said", "result"),
    [
        ("|", "we met today.", "We met today."),
        ("It rained.|", "We left.", "It rained. We left."),
        ("I think |", "We should go.", "I think we should go."),
        ("I think|", "Anna should go.", "I think Anna should go."),
        ("So|", "I'm here.", "So I'm here."),
        ("Ask the|", "NHS today.", "Ask the NHS today."),
        ("Ask Dr.|", "Patel.", "Ask Dr. Patel."),
        ("😀 A |house.", "Very large.", "😀 A very large house."),
        ("Come |today.", "At 9 a.m.", "Come at 9 a.m. today."),
        ("It is|.", "Very large.", "It is very large."),
        ("One. |Three.", "Two.", "One. Two. Three."),
        ("He said (|)", "Maybe.", "He said (maybe)"),
        ("Dear Anna |", "Comma.", "Dear Anna,"),
        ("It is late|", "Full stop.", "It is late."),
        ("Done. |", "New paragraph. Thank you.", "Done.\n\nThank you."),
        ("- milk\n- |", "Fresh bread.", "- milk\n- Fresh bread."),
    ],
)
def test_text_fits_the_sentence_and_is_one_undo_step(user, say, page, said, result):
    load(user, page)
    say(said)
    assert user.text == result
    user.press("Ctrl+Z")
    assert user.text == page.replace("|", "")


@pytest.mark.parametrize(
    ("said", "result"),
    [
        (["I went to the.", phrase("shop today.", mark="")], "I went to the shop today."),
        (["Come at 9 a.m.", phrase("Comma.", mark=".")], "Come at 9 a.m.,"),
        (["Come at 9 a.m.", phrase("Full stop.", mark="")], "Come at 9 a.m."),
        (["I met.", phrase("Bill today.", mark="")], "I met Bill today."),
        (["If it rains.", phrase("we stay.", mark=",")], "If it rains, we stay."),
        (["Is it late", phrase("We can go.", mark="?")], "Is it late? We can go."),
        (
            ["Dear Anna.", phrase("comma.", mark=","), phrase("Thank you.", mark=".")],
            "Dear Anna, thank you.",
        ),
        (["It is late.", phrase("Question mark.", mark=".")], "It is late?"),
        (["We are late full stop.", phrase("we left.", mark="")], "We are late. We left."),
        (["We are late.", phrase("new paragraph we left.", mark="")], "We are late.\n\nWe left."),
        (["A polyp in the sigmoid.", phrase("colon.", mark="")], "A polyp in the sigmoid colon."),
        (["She missed her.", phrase("period.", mark="")], "She missed her period."),
        (["Send it to Anna. Scratch that. Send it to Tom."], "Send it to Tom."),
        (["One thing.", "Another.", "Scratch that."], "One thing."),
        (["One thing.", "Another.", "Scratch that. Scratch that. A third."], "A third."),
        (["It is.", phrase("late.", mark=""), "Scratch that.", "Early."], "It is. Early."),
        (["Do not scratch that rash."], "Do not scratch that rash."),
    ],
)
def test_utterances_follow_one_another(user, say, said, result):
    say(*said)
    assert user.text == result


def test_a_mark_that_the_user_typed_is_never_mended(user, say):
    def phrases():
        yield phrase("We left.")
        user.type(" So did Tom.")
        yield phrase("then it rained.", mark="")

    say(phrases=phrases())
    assert user.text == "We left. So did Tom. Then it rained."


def test_a_spoken_mark_replaces_a_guess_from_before_the_microphone_stopped(user, say):
    say("It is late.")
    say("Question mark.")
    assert user.text == "It is late?"


def test_scratch_that_leaves_edited_text_alone(user, say):
    say("We left early.")
    user.press("Left", "Backspace", "End")
    say("Scratch that.")
    assert user.text == "We left earl." and "Nothing was taken back" in user.notices


def test_a_selection_is_replaced_and_scratch_that_brings_it_back(user, say):
    load(user, "See you on Monday.|")
    user.editor.setTextCursor(user.editor.cursor_over(11, 17))
    say("Friday.")
    assert user.text == "See you on Friday."
    say("Scratch that.")
    assert user.text == "See you on Monday."


def test_a_selection_made_after_speaking_is_not_replaced(user, say):
    load(user, "Keep this.|")
    user.press("Ctrl+A")
    say("More.", ago=2)
    assert user.text == "Keep this. More."


def test_text_waits_for_the_word_that_is_being_typed(user, say):
    user.type("Hel")
    say("How are you?")
    user.type("lo,")
    user.wait(lambda: "you" in user.text)
    assert user.text == "Hello, how are you?"


def test_words_for_a_closed_tab_go_to_a_new_one(user, say):
    closed = user.editor
    user.press("Ctrl+N")
    user.type("Another patient.")
    user.window.tabs.close_document(closed)
    say("First.", "Second.", document=closed)
    assert [page.text() for page in user.window.tabs.documents()] == [
        "Another patient.",
        "First. Second.",
    ]
    assert "closed" in user.notices


def test_doubtful_words_are_marked_where_they_land(user, say):
    load(user, "😀 Note:|")
    doubts = {0: ["Rite"], 1: [], 2: ["come"], 4: ["ship"]}
    say(phrase("Write today, comma, the shop.", doubts=doubts))
    assert marked(user) == ["write", "today", "shop"]
    places = []
    for _ in range(4):
        user.press("Ctrl+Shift+J")
        places.append(user.editor.after_caret()[:4])
    assert places == ["writ", "toda", "shop", "writ"]


def test_the_bar_offers_other_readings_and_tab_keeps_the_word(user, say):
    load(user, "Please|")
    say(phrase("Write the shop.", doubts={0: ["Right", "Ride"], 2: ["ship"]}))
    user.press("Ctrl+Shift+J")
    assert user.offered == ["write", "right", "ride"]
    user.press("Tab", "Ctrl+Shift+J")
    user.take("ship")
    assert (user.text, marked(user)) == ("Please write the ship.", [])


def test_sound_is_bounded_and_the_oldest_goes_first(user, say, monkeypatch):
    monkeypatch.setattr(writer, "_MOST_SOUND", 20_000)
    say(*(phrase(f"{word} two.", doubts={0: []}) for word in ("Won", "Ate")))
    assert [mark.text for mark in writer.Writer.of(user.editor).sounds] == ["Ate"]
    user.press("Home", "Shift+F12")
    assert "No sound is kept" in user.notices


def test_without_the_model_the_key_and_a_recording_offer_it(user, tmp_path):
    user.press("F12")
    assert "speech model, a download of 2.5 GB" in user.notices
    assert not user.window.toolbar.buttons["dictate"].isChecked()
    user.press("Ctrl+Shift+N")
    user.window.tabs.open_all([tmp_path / "talk.MP3"])
    assert "2.5 GB" in user.notices and user.window.tabs.count() == 1


PHRASES = ["We left.", "and so", "Comma.", "New line.", "Anna, full stop.", "Um, yes?"]


@settings(max_examples=15)
@given(
    said=st.lists(
        st.tuples(st.sampled_from(PHRASES), st.sampled_from([None, "", ",", "."])), max_size=5
    )
)
def test_scratching_everything_restores_the_page(user, say, said):
    load(user, "😀 Before |after.")
    say(*(phrase(text, mark=mark) for text, mark in said))
    say(*["Scratch that."] * len(said))
    assert user.text == "😀 Before after."
