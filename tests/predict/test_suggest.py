import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop import Oracle, OracleError
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.measure import type_documents
from oracle_desktop.predict.backoff import METHODS
from tests.helpers import messy_text, words


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Thank you very mu", "much"),
        ("Please let me ", "know"),
        ("Thank ", "you"),
        ("yesterday i", "I"),
        ("We flew to lond", "London"),
        ("the space agency nas", "NASA"),
        ("in the United ", "States"),
        ("Dont", "Don't"),
        ("ill", "I'll"),
        ("I didn'", "didn't"),
        ("I didn’", "didn’t"),
        ("It’s late and I don", "don’t"),
        ("we met at the cafe", "café"),
        ("I did not recie", "receive"),
        ("It was teh", "the"),
        ("This is definat", "definitely"),
        ("THANK YOU VERY ", "MUCH"),
    ],
)
def test_first_suggestion(oracle, text, first):
    assert words(oracle, text)[0] == first


@pytest.mark.parametrize(("text", "word"), [('"Hel', "Hello"), ("*Hel", "Hello"), ("HEL", "HELLO")])
def test_typed_case_is_kept(oracle, text, word):
    assert word in words(oracle, text)


def test_sentence_starts_have_capitals(oracle):
    assert all(word[0].isupper() for word in words(oracle, "That is all. ") + words(oracle, ""))


@pytest.mark.parametrize(
    "text",
    [
        "Bring fruit, e.g. ",
        "All of it, i.e. ",
        "Snacks incl. ",
        "In approx. ",
        "At 5 p.m. ",
        "Us vs. ",
    ],
)
def test_the_sentence_goes_on_in_lower_case_after_an_abbreviation(oracle, text):
    assert all(word.islower() or word == "I" for word in words(oracle, text))


def test_plain_letters_find_those_with_a_stroke(learner):
    learner.profile.add_word("Søren")
    assert "Søren" in words(learner, "Ask Soren")
    assert "Wałęsa" in words(learner, "Lech Wales") and "Jørgen" in words(learner, "Ask Jør")


def test_the_word_as_typed_is_kept_only_on_request_and_if_likely(oracle):
    assert "well" not in words(oracle, "It is a well")
    assert words(oracle, "It is a well", keep_typed=True)[0] == "well"
    assert "import" not in words(oracle, "It is very import", keep_typed=True)


@pytest.mark.parametrize("text", ["He hurt his lift", "She has hypotension", "A letter form"])
def test_a_real_word_is_kept_ahead_of_one_that_sounds_like_it(oracle, text):
    assert words(oracle, text, keep_typed=True)[0] == text.split()[-1]


def test_code_addresses_and_other_languages_are_not_corrected(oracle):
    assert words(oracle, "I did not recie")[0] == "receive"
    for before in ("```\nx = ", "Run `go ", "See https://x.org/", "Nous avons mangé avec les "):
        assert "receive" not in words(oracle, before + "recie")
    assert words(oracle, "```\nx = ") == []
    assert words(oracle, "Nous avons des poissons et nous mangeons les poi") == ["poissons"]


def test_a_term_says_what_it_replaces(learner):
    learner.profile.add_word("St John's Wort")
    first = learner.suggest("She takes St John's W")[0]
    assert (first.text, first.replaces) == ("St John's Wort", "St John's W")


@pytest.mark.parametrize("limit", [0, 1, 9, 300])
def test_as_many_as_asked_for_best_first(oracle, limit):
    found = oracle.suggest("I would like to ", limit)
    chances = [suggestion.probability for suggestion in found]
    assert len({suggestion.text for suggestion in found}) == limit
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1


def test_unknown_history_backs_off_to_common_words(oracle):
    assert {"and", "the", "is", "of"} & set(words(oracle, "xqzzy blorf qwmp "))


def test_a_name_follows_its_first_name(oracle):
    assert words(oracle, "I met Wanjiru Okonkwo. Then Wanjiru ")[0] == "Okonkwo"


def test_the_documents_own_words(oracle):
    text = "Our visitor was Wanjiru Okonkwo from Nairobi. Later I thanked "
    assert words(oracle, text + "Wan")[0] == "Wanjiru"
    assert words(oracle, text + "Wanjiru ")[0] == "Okonkwo"
    assert "Wanjiru" in words(oracle, text + "Wnaj")
    assert "Wanjiru" not in words(oracle, "Later I thanked Wan", 50)


@pytest.mark.parametrize(
    "word",
    [
        "recieve",
        "definately",
        "tommorow",
        "accomodate",
        "alot",
        "didnt",
        "kow",
        "Keyleth",
        "Dynegy",
    ],
)
def test_misspellings_and_one_sources_names_are_not_suggested(oracle, word):
    assert word not in words(oracle, f"and {word[:-1]}", 200)


def test_offensive_words_need_the_filter_off(oracle, tmp_path):
    assert not any("fuck" in word for word in words(oracle, "Fuckwit! What the fuc", 50))
    assert "assessment" in words(oracle, "the risk ass") and "cocktail" in words(oracle, "a cock")
    with Oracle(tmp_path, filter_offensive=False) as unfiltered:
        assert words(unfiltered, "What the fuc")[0] == "fuck"


def test_a_confident_phrase_goes_on_and_stops(oracle):
    text = "Please let me know "
    while word := oracle.next_in_phrase(text):
        text += word + " "
    assert text == "Please let me know if you have any questions "
    assert oracle.next_in_phrase("I saw a ") is None


@pytest.mark.parametrize("method", METHODS)
def test_explanations_match_suggestions(oracle, method):
    text = "The zebra ran. Thank you for the "
    explained = oracle.explain(text, 8, method)
    assert [item.text for item in explained] == words(oracle, text, 8, method=method)
    assert all(sum(item.shares.values()) == pytest.approx(1) for item in explained)
    assert (explained[0].history, explained[0].backed_off) == ("you for the", 0)


def test_an_explanation_shows_backing_off_and_the_documents_share(oracle):
    [item] = oracle.explain("Blorfine is new. I like blorf", 1)
    assert (item.history, item.backed_off, item.sources) == ("", 3, "document 100%")


def test_an_unknown_method_is_refused(oracle):
    with pytest.raises(ValueError, match="kneser-ney"):
        oracle.suggest("a", method="magic")


def test_the_answer_does_not_depend_on_earlier_calls(oracle, learner):
    chance, text = random.Random(1), ""
    pieces = [
        "Dr.",
        " ",
        " ",
        " ",
        "Zubrow",
        "the",
        "THE",
        ".",
        "\n",
        "x.y",
        "it's",
        '"',
        "3.5",
        "Gas",
    ]
    for _ in range(400):
        cut = chance.choice([0, 0, 0, 0, 1, 7])
        text = text[: max(0, len(text) - cut)] + chance.choice(pieces)
        learner.suggest("Something else entirely, by Zubrowski. " * 9)
        fresh, running = learner.suggest(text), oracle.suggest(text)
        assert [s.text for s in running] == [s.text for s in fresh]
        assert [s.probability for s in running] == pytest.approx(
            [s.probability for s in fresh], 1e-3
        )


@given(messy_text, st.sampled_from(METHODS))
def test_any_text_gets_sound_suggestions(oracle, text, method):
    found = oracle.suggest(text, method=method)
    assert len(found) <= 5
    assert all(
        0 < suggestion.probability <= 1 and suggestion.text[0].isalpha() for suggestion in found
    )


def test_measure_counts_keys():
    def predict(text):
        return ["Hello"] if text == "h" else ["a", "world"] if text.endswith(" ") else []

    report = type_documents(["hello world, ok"], predict).report()
    # h, take (the space is free), take, then ", ok" costs four.
    assert report["savings"] == pytest.approx(1 - 7 / 15)
    assert (report["top_1"], report["top_3"], report["right_case"]) == (0, 1 / 3, 0.5)


def test_the_bundled_databases_are_within_their_sizes():
    assert NGRAM_DATABASE.stat().st_size <= 50e6 and CLEANUP_DATABASE.stat().st_size <= 10e6


@pytest.mark.parametrize("kept", [0, 100, 3_000_000])
def test_a_damaged_database_is_named(tmp_path, kept):
    path = tmp_path / "odd #1 %20.sqlite"
    with NGRAM_DATABASE.open("rb") as file:
        path.write_bytes(file.read(kept))
    with (
        pytest.raises(OracleError, match=r"odd #1.*damaged"),
        Oracle(tmp_path, database=path) as broken,
    ):
        broken.suggest("Thank you very ")
