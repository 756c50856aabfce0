import pytest


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("hello comma how are you question mark", "hello, how are you?"),
        (
            "I have a headache period new paragraph it hurts full stop",
            "I have a headache.\n\nit hurts.",
        ),
        ("plan colon rest open bracket today close bracket", "plan: rest (today)"),
        ("bring the following colon milk comma eggs", "bring the following: milk, eggs"),
        (
            "thanks for your help period call me tomorrow period",
            "thanks for your help. call me tomorrow.",
        ),
        pytest.param(
            "the sigmoid colon period",
            "the sigmoid colon.",
            marks=pytest.mark.xfail(strict=True, reason="It is only offered after a rare noun."),
        ),
        ("pens comma paper comma etc. comma and ink", "pens, paper, etc., and ink"),
        ("yes\r\nthank you new line goodbye", "yes\r\nthank you\r\ngoodbye"),
    ],
)
def test_a_name_becomes_its_mark(tidy, heard, meant):
    assert tidy(heard, punctuation=True) == meant
    assert tidy(heard) == heard


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Tuesday question mark?", "Tuesday?"),
        ("Is it? Question mark.", "Is it?"),
        ("Well done! Exclamation mark!", "Well done!"),
        ("It works. Period.", "It works."),
        ("Hello, comma, there", "Hello, there"),
        ("Hello. Comma. How are you?", "Hello, how are you?"),
        ("Hello. Comma. London is cold.", "Hello, London is cold."),
        ("Hello, comma, how are you? Question mark. New paragraph.", "Hello, how are you?\n\n"),
        ("Dear Anna, comma, new paragraph. Thank you, full stop.", "Dear Anna,\n\nThank you."),
        (
            "She said, open quote, not today, close quote, and left.",
            "She said, “not today,” and left.",
        ),
        ("He said, open quote, go, close quote.", "He said, “go.”"),
        ("He said, open quote, go, close quote, full stop.", "He said, “go”."),
        ("Rest, open bracket, today, close bracket, and drink.", "Rest (today) and drink."),
        ("Period.", "."),
        ("Comma.", ","),
        ("New-line", "\n"),
        ("New Paragraph.", "\n\n"),
    ],
)
def test_a_recognisers_own_marks_are_not_doubled(tidy, heard, meant):
    assert tidy(heard, punctuation=True, dictating=True) == meant


@pytest.mark.parametrize(
    "text",
    [
        "for a period of time",
        "her last menstrual period was late",
        "over a six week period she improved",
        "she had a late period she is worried",
        "she missed her period",
        "When was your last period?",
        "It was normal. Period pain is common.",
        "the sigmoid colon is normal and colon cancer is unlikely",
        "we saw an inflamed colon today",
        "tortuous colon noted",
        "normal colon repeat in ten years",
        "The liver, colon, and spleen are normal.",
        "Colon: normal.",
        "put a comma there and insert a new line",
        "the car came to a full stop",
        "there is a big question mark over it",
        "open `a comma b` and x.org/comma",
    ],
)
def test_a_name_that_is_a_noun_stays(tidy, text):
    assert tidy(text, punctuation=True) == text


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("I spoke to her period she agreed", "I spoke to her. she agreed"),
        ("the car is his period we checked", "the car is his. we checked"),
        ("she said no period we left", "she said no. we left"),
    ],
)
def test_what_may_be_either_is_offered(offers, heard, meant):
    assert offers(heard, punctuation=True) == [meant]


def test_a_plain_noun_is_not_even_offered(offers):
    assert (
        offers("her last menstrual period was in the same period of time", punctuation=True) == []
    )
