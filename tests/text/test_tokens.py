import pytest
from hypothesis import given

from oracle_desktop.text.recent import recent
from oracle_desktop.text.spacing import insertion
from oracle_desktop.text.tokens import (
    MARKS,
    fold,
    is_word,
    sort_key,
    starts_sentence,
    tokenize,
    typed_word,
    word_key,
)
from tests.helpers import messy_text


def keys(text):
    return [key for _, _, key in tokenize(text)]


def test_tokens():
    assert keys('Dr. O’Neil paid $3.50, "well-off"!\n\nCafe\u0301') == [
        *["dr", "<dot>", "o'neil", "paid", "$", "<num>", ",", "<q>", "well", "-", "off", "</q>"],
        *["!", "<p>", "café"],
    ]


@pytest.mark.parametrize(
    "text", ["", "Done. ", 'He said "Go." ', "Why? (", "Hello\n", "So did I. "]
)
def test_a_sentence_starts(text):
    assert starts_sentence(keys(text))


@pytest.mark.parametrize(
    "text",
    ["See Dr. ", "fruit, e.g. ", "It is 3.5 ", "J. ", "Well... ", "a, ", "all incl. ", "esp. ("],
)
def test_a_sentence_goes_on(text):
    assert not starts_sentence(keys(text))


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("say didn'", "didn'"),
        ("'Hel", "Hel"),
        ("😀ab", "ab"),
        ("end ", ""),
        ("top-do", "do"),
        ("3r", "r"),
    ],
)
def test_typed_word(text, typed):
    assert typed_word(text) == typed


@given(messy_text)
def test_tokens_are_ordered_slices_of_the_text(text):
    reached = 0
    for start, end, key in tokenize(text):
        assert reached <= start < end <= len(text)
        assert key == word_key(text[start:end]) if is_word(key) else key in MARKS
        reached = end


@given(messy_text, messy_text)
def test_accepting_changes_only_the_word_at_the_caret(before, after):
    change = insertion(before, after, "word")
    assert before.endswith(change.removed_before) and after.startswith(change.removed_after)
    removed = change.removed_before + change.removed_after.removesuffix(" ")
    assert typed_word(removed) == removed or len(removed) > 48
    assert change.text.strip(" ") == "word"


def test_recent_text_that_begins_inside_fenced_code_leaves_it_out():
    text = "```\n" + "x = 1\n" * 2000 + "```\n" + "Plain words.\n" * 1200
    assert set(recent(text).splitlines()) == {"Plain words."}


def test_recent_text_is_bounded_and_begins_between_words():
    text = "extraordinary " * 100_000
    assert 16_000 < len(recent(text)) < 25_000
    assert set(recent(text).split()) == {"extraordinary"}


@pytest.mark.parametrize(
    ("key", "plain"),
    [
        ("søren's", "sorens"),
        ("wałęsa", "walesa"),
        ("straße", "strasse"),
        ("μg", "μg"),
        ("да", "да"),
    ],
)
def test_fold_gives_plain_latin_letters(key, plain):
    assert fold(key) == plain


def test_the_stored_tokens_and_order_are_those_of_format_1():
    assert keys("incl. approx. ") == ["incl", ".", "approx", "<dot>"]
    assert sort_key("wałęsa's") == "wałesas"
