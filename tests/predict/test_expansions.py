import pytest

from tests.helpers import words


@pytest.fixture
def own(learner):
    learner.profile.add_words(["COVID-19", "C++", "AT&T", "St John's Wort", "The Lancet", "Søren"])
    learner.profile.set_snippets({";sig2": "Kind regards", "on call": "I am on call today."})
    return learner


@pytest.mark.parametrize(
    ("text", "offered", "replaces"),
    [
        ("She had COVID-", "COVID-19", "COVID-"),
        ("She had covid-1", "COVID-19", "covid-1"),
        ("I write C+", "C++", "C+"),
        ("Call (AT&", "AT&T", "AT&"),
        ("He takes St John’s W", "St John's Wort", "St John’s W"),
        ("Thanks.\n;SIG2", "Kind regards", ";SIG2"),
        ("Sorry, on call", "I am on call today.", "on call"),
    ],
)
def test_what_runs_past_a_space_digit_or_symbol_is_offered_whole(own, text, offered, replaces):
    found = [(one.text.replace("’", "'"), one.replaces) for one in own.suggest(text, 2)]
    assert (offered, replaces) in found


def test_letters_alone_find_a_term_even_without_its_accents(own):
    assert "COVID-19" in words(own, "She had COVI") and "Søren" in words(own, "I met Sore")
    assert "Søren" in words(own, "I met Soren")


def test_a_term_does_not_crowd_out_ordinary_words(own):
    assert "The Lancet" not in words(own, "It is in the ") + words(own, "It is in the l")[:1]
    assert "The Lancet" in words(own, "It is in the lanc")
    assert "I am on call today." not in words(own, "a salon call")


def test_a_forgotten_term_is_no_longer_offered(own):
    own.profile.set_correction("covert nineteen", "COVID-19")
    own.forget("covid-19")
    assert "COVID-19" not in words(own, "She had COVID-") + words(own, "She had COVI")
    assert own.profile.corrections() == {}
