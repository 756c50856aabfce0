import pytest


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("hello. i think i’m late! are you?", "Hello. I think I’m late! Are you?"),
        ("she left. “why is that?” he asked.", "She left. “Why is that?” he asked."),
        ("first line\nsecond line", "First line\nSecond line"),
        (
            "iphone sales rose. well-known people came.",
            "iPhone sales rose. Well-known people came.",
        ),
    ],
)
def test_sentences_and_i_get_capitals(tidy, heard, meant):
    assert tidy(heard, capitals=True) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Bring snacks incl. crisps.",
        "Bring fruit, e.g. apples, i.e. not sweets.",
        "It is approx. ten miles, esp. uphill.",
        "See point (i) and the i-th row.",
        "We found it. p53 was raised.",
        "Go there. www.example.org has more.",
        "Wait... and see.",
        "This line of a mail is long enough to have been wrapped, so\nthe next one goes on.",
    ],
)
def test_what_begins_no_sentence_keeps_its_case(tidy, text):
    assert tidy(text, capitals=True) == text


def test_capitals_follow_the_other_options(tidy):
    heard = "um hello full stop becuase i'm late full stop see www.x.org"
    cleaned = tidy(heard, punctuation=True, capitals=True, fillers=True)
    assert cleaned == "Hello. Because I'm late. See www.x.org"
