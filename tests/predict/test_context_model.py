"""The real context model. These skip where the hub cannot be reached."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from hypothesis import given, settings

from oracle_desktop import Oracle
from oracle_desktop.neural.language.runtime import Reader
from oracle_desktop.predict.context.blend import ContextBlend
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
    assert not any("fuck" in word for word in words(context, "What the fuc", 30))


def test_a_name_follows_its_first_name(context):
    assert words(context, "I met Wanjiru Okonkwo. Then Wanjiru ")[0] == "Okonkwo"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Romeo loved Juliet, but he was a Mon", "Montague"),
        ("He poured the water, set the cups out and put the kettle by the te", "teapot"),
    ],
)
def test_later_pieces_tell_apart_words_that_begin_alike(context, monkeypatch, text, word):
    def chance():
        return sum(found.probability for found in context.suggest(text, 20) if found.text == word)

    whole = chance()
    monkeypatch.setattr(ContextBlend, "shared_nodes", lambda *_, **__: [])
    assert whole > 1.3 * chance()


def test_the_answer_does_not_depend_on_the_keys_before(context):
    text = "She went to the library to borrow an encyclo"
    direct = context.suggest(text)
    context.suggest("Something else ")
    typed = [context.suggest(text[:end]) for end in range(len(text) - 7, len(text) + 1)][-1]
    assert [found.text for found in typed] == [found.text for found in direct]
    assert typed[0].probability == pytest.approx(direct[0].probability, 1e-3)


def test_working_ahead_leaves_any_word_in_the_bar_ready(context):
    text = "When the train had left the station we "
    offered = words(context, text)
    context.work_ahead(text, 5, lambda: True)
    context.suggest(f"{text}{offered[0]} ")  # This waits for the one tree.
    nexts = [f"{text}{word} " for word in offered] + [text.strip() + ","]
    hurried = [words(context, following, deadline=0) for following in nexts]
    assert hurried == [words(context, following) for following in nexts]


def test_a_key_is_served_while_an_explanation_waits(context, monkeypatch):
    reading, release, read = Event(), Event(), Reader.next_after_each

    def slow(*arguments):
        reading.set()
        release.wait(60)
        return read(*arguments)

    monkeypatch.setattr(Reader, "next_after_each", slow)
    with ThreadPoolExecutor() as threads:
        explained = threads.submit(context.explain, "Nobody has asked about this ")
        reading.wait(60)
        assert words(context, "Thank ", deadline=0)[0] == "you"
        assert context.explain("Nor this ", deadline=0)[0].shares["context"] == 0
        assert not explained.done()
        release.set()
        assert explained.result()[0].shares["context"] > 0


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
    assert context.suggest("中文字😀" * 600 + "\nIt is ")
    assert context.clean(("🦩🪼" * 20 + " it is teh [unclear] ") * 8).corrections
