import pytest
from hypothesis import given

from oracle_desktop import OracleError
from oracle_desktop.text.terms import PhraseFinder, term_key, tidy_term
from tests.helpers import messy_text

FINDER = PhraseFinder(["c++", "covid-19", "st john", "st john's wort", "don", "t", "café", "b12"])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("I write C++, not C.", ["C++"]),
        ("covid-19 and COVID-190", ["covid-19"]),
        ("St  John’s\nWort at St John's", ["St  John’s\nWort", "St John"]),
        ("St\n\nJohn", []),
        ("I don't know Don's son", ["Don"]),
        ("a cafe\u0301, some cafés", ["cafe\u0301"]),
        ("b12 b123 ab12", ["b12"]),
    ],
)
def test_terms_are_found_whole_and_longest_first(text, found):
    assert [text[start:end] for start, end, _ in FINDER.find(text)] == found


@given(messy_text)
def test_a_term_is_found_in_any_text(text):
    assert (len(text) + 3, len(text) + 6, "c++") in FINDER.find(f"{text} . C++")


def test_a_term_is_stored_one_way():
    assert tidy_term("\ufeff St\xa0John’s  Wort\u200b\n") == "St John's Wort"
    assert term_key("CAFE\u0301") == "café"


@pytest.mark.parametrize("term", ["", " \n", "x" * 121, "a\0b", "a\ud800"])
def test_what_cannot_be_a_term_is_refused(term):
    with pytest.raises(OracleError):
        tidy_term(term)
