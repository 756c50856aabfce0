"""Loops, phantom endings and retractions, which are only ever offered."""

import pytest

from oracle_desktop.cleanup.rules.retractions import leading_retraction


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Right, " + "we have it, " * 400 + "over.", "Right, we have it, over."),
        ("I will call you later. " * 3 + "Bye.", "I will call you later. Bye."),
        ("Hello.\n" + "Thank you.\n" * 6, "Hello.\nThank you.\n"),
        ("it was so " + "very " * 12 + "good", "it was so very good"),
        ("I think " * 4 + "we should go.", "I think we should go."),
        ("We are done. Thanks for watching!", "We are done."),
        ("We are done.\nThank you for watching. Please subscribe.\n", "We are done." + "\n"),
        ("we are done thank you for watching", "we are done"),
        ("It hurts. Thanks for watching! Then it stops.", "It hurts. Then it stops."),
        ("Bye. Subtitles by the Amara.org community", "Bye."),
        ("Send it to Anna, no wait, to Tom.", "Send it to Tom."),
        ("send it to anna no wait to tom please", "send it to tom please"),
        ("Send it to Anna. No, wait. To Tom.", "Send it to Tom."),
        ("Ask Anna Smith, no wait, Tom Jones.", "Ask Tom Jones."),
        ("Put the cup on the mat, no sorry, the cup on the rug.", "Put the cup on the rug."),
        ("See you on Monday, sorry, Tuesday.", "See you on Tuesday."),
        ("It is the left knee, I mean the right knee.", "It is the right knee."),
        ("Give twenty five milligrams, no, fifty milligrams.", "Give fifty milligrams."),
        ("It costs $50, make that $60.", "It costs $60."),
        ("Buy some apples, no wait, pears.", "Buy some pears."),
        ("Hello. Send it to Anna. Scratch that. Send it to Tom.", "Hello. Send it to Tom."),
        ("Hello there. It is late. Scratch that.", "Hello there."),
        ("It is late, scratch that, we have time.", "We have time."),
        ("i will come on monday scratch that i cannot come", "i cannot come"),
    ],
)
def test_a_removal_is_offered(tidy, offers, heard, meant):
    assert offers(heard)[:1] == [meant]
    assert tidy(heard) == heard


@pytest.mark.parametrize(
    "text",
    [
        "No, no, no, no. It is very, very good.",
        "Thank you, thank you, thank you.",
        "The scores were 0 0 0 0 0 0 0 0 0 0.",
        "Thanks for watching the kids.",
        "I must say thanks for watching.",
        "Please subscribe to the list, and thank you.",
        "There was no wait there.",
        "We went to dinner with no wait to get in.",
        "Can I go? No, sorry, I need you.",
        "Hello Anna, sorry, Tom is away.",
        "It took two hours to get here, I mean, one would hope for less.",
        "She has two cats, no three-legged ones.",
        "Try not to scratch that.",
        "Please don't scratch that.",
        "She must not scratch that.",
        "The cat might scratch that.",
        "Never scratch that.",
        "We want to, in time, strike that right balance.",
        "Did he scratch that?",
        "Go on, scratch that itch.",
        "Good, strike that off the list.",
        "We work hard to strike that balance.",
        "It lets us, in our trade, price well and strike that right balance.",
    ],
)
def test_sound_text_gets_no_offer(offers, text):
    assert offers(text) == []


def test_repeated_text_is_mended_all_the_same(tidy):
    assert tidy("Please take it with watter. " * 5) == "Please take it with water. " * 5


def test_scratch_that_is_obeyed_while_dictating(tidy):
    assert tidy("It is late. Scratch that. It is early.", dictating=True) == "It is early."


@pytest.mark.parametrize(
    ("text", "rest"),
    [("Scratch that.", ""), ("No, strike that, we go", "we go"), ("Scratch that itch", None)],
)
def test_a_command_that_opens_an_utterance(text, rest):
    assert text[leading_retraction(text) :] == (text if rest is None else rest)
