"""Spelling by sound, British and American spelling, and endings."""

import pytest

from oracle_desktop import Oracle
from tests.helpers import words


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I study sikology", "psychology"),
        ("I like fizix", "physics"),
        ("I stayed home becuz", "because"),
        ("That is not enuf", "enough"),
        ("She caught newmonia", "pneumonia"),
        ("We took a fotograf", "photograph"),
        ("It is not nessasery", "necessary"),
        ("He cut it with a nife", "knife"),
        ("I don't no", "know"),
        ("They have lost there", "their"),
        ("I thing", "think"),
        ("I'd like a peace", "piece"),
        ("I have no nolij", "knowledge"),
        pytest.param(
            "I have no nolej",
            "knowledge",
            marks=pytest.mark.xfail(reason='The sound rules leave this "j" silent.', strict=True),
        ),
    ],
)
def test_the_word_meant_comes_first(oracle, text, meant):
    assert words(oracle, text)[0] == meant


def test_help_comes_before_the_end_of_the_word(oracle):
    assert "psychology" in words(oracle, "I study sikol")


def test_a_hurried_suggestion_loads_nothing(learner):
    assert "physics" not in words(learner, "I like fizix", deadline=0)
    learner.warm_up()
    assert "physics" in words(learner, "I like fizix", deadline=0)


@pytest.mark.parametrize(
    ("typed", "british", "american"),
    [
        ("my neighb", "neighbours", "neighbors"),
        ("in the cent", "centre", "center"),
        ("I must apolog", "apologise", "apologize"),
        ("we are trave", "travelling", "traveling"),
        ("what is your ", "favourite", "favorite"),
    ],
)
def test_the_document_sets_the_spelling(oracle, typed, british, american):
    for before, wanted, other in (("colour", british, american), ("color", american, british)):
        offered = words(oracle, f"I like the {before}, and {typed}", 9)
        assert wanted in offered and other not in offered


def test_the_other_spelling_has_the_words_whole_likelihood(oracle):
    assert words(oracle, "I like the colour. Would you do me a favou")[0] == "favour"
    assert words(oracle, "I like the colour. It is my honou")[0] == "honour"
    assert "paediatric" in words(oracle, "I like the colour. She is a paed", 3)


def test_the_users_writing_decides_where_the_document_does_not(learner):
    assert words(learner, "My favo")[0] == "favorite"
    learner.learn("We liked the colour of the theatre, and the flavour of the food.")
    assert words(learner, "My favo")[0] == "favourite"
    assert words(learner, "The color is my favo")[0] == "favorite"


def test_the_setting_overrules_both_but_not_a_name(tmp_path, cli):
    with Oracle(tmp_path, spelling="british") as british:
        assert words(british, "The color is my favori")[0] == "favourite"
        assert words(british, "They bombed Pearl Har")[0] == "Harbor"
    assert cli("suggest", "The colour is my favo", "--spelling", "american").out.startswith(
        "favorite"
    )
    with pytest.raises(ValueError, match="british"):
        Oracle(tmp_path, spelling="welsh")


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("we walk", "walks walked walking"),
        ("Try", "Tries Tried Trying"),
        ("we stop", "stops stopped stopping"),
        ("we hope", "hopes hoped hoping"),
        ("we visit", "visits visited visiting"),
        ("we admit", "admits admitted admitting"),
        ("we die", "dies died dying"),
        ("we go", "goes went going"),
        ("the colour, as we travel", "travels travelled travelling"),
        ("my car", "cars car's"),
        ("it’s my ear", "ears ear’s"),
        ("ask Varnek", "Varnek's"),
        ("WE STOP", "STOPS STOPPED STOPPING"),
        ("of the", ""),
        ("`go walk", ""),
    ],
)
def test_endings(oracle, text, forms):
    assert [found.word for found in oracle.endings(text)] == forms.split()
