"""The real context model. These skip where the hub cannot be reached."""

import pytest
from hypothesis import given, settings

from oracle_desktop import Oracle
from tests.helpers import messy_text, words


@pytest.fixture(scope="module")
def context(context_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORACLE_DESKTOP_HOME", str(context_home))
        with Oracle(context_model=True) as oracle:
            oracle.suggest("")
            yield oracle


def test_it_sees_past_three_words(context, oracle):
    text = "The dentist looked in my mouth and told me that I had to take better care of my "
    assert words(context, text)[0] == "teeth" != words(oracle, text)[0]
    assert context.explain(text)[0].shares["context"] > 0.9


def test_case_filter_document_words_and_slips_work_as_before(context):
    assert words(context, "We flew to lond")[0] == "London"
    assert words(context, "I did not recie")[0] == "receive"
    assert "Okonkwo" in words(context, "I met Wanjiru Okonkwo. Then Wanjiru ")
    assert not any("fuck" in word for word in words(context, "What the fuc", 30))


def test_a_late_answer_gives_way_to_the_ngram(context, oracle):
    text = "A long way back. " * 100 + "It was a matter of life and "
    assert context.suggest(text, deadline=0) == oracle.suggest(text)
    assert context.suggest(text) != oracle.suggest(text)


def test_cleanup_uses_the_whole_sentence(context):
    assert (
        context.clean("we drove along the coast rode until it got dark")
        .corrections[0]
        .alternatives[0]
        == "road"
    )
    assert (
        "money"
        in context.clean("He went to the bank to borrow some [inaudible] for a car.")
        .corrections[0]
        .alternatives[:3]
    )
    assert context.clean("Thank you four your help.").text == "Thank you four your help."


@pytest.mark.parametrize("case", [str, str.lower])
def test_a_name_is_not_swapped_for_another(context, case):
    text = case("Kabir Suarez has the first question.")
    assert context.clean(text).text == text


@settings(max_examples=25)
@given(messy_text)
def test_any_text_is_safe(context, text):
    assert all(0 < found.probability <= 1 for found in context.suggest(text))
    assert all(text[c.start : c.end] == c.original for c in context.clean(text).corrections)


def test_text_of_many_pieces_fits_the_model(context):
    assert context.suggest("中文字😀" * 600 + " and ")
    assert context.clean(("中文字😀" * 20 + " teh [unclear] ") * 8).corrections
