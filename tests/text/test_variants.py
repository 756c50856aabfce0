import pytest

from oracle_desktop.text.variants import (
    AMERICAN,
    AUTO,
    BRITISH,
    are_variants,
    choose_variety,
    lean_of_text,
    respell,
)


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("colour", "color"),
        ("Neighbour’s", "Neighbor’s"),
        ("CENTRE", "CENTER"),
        ("organised", "organized"),
        ("travelling", "traveling"),
        ("diarrhoea", "diarrhea"),
        ("paediatric", "pediatric"),
        ("grey", "gray"),
    ],
)
def test_each_country_has_its_spelling(british, american):
    assert respell(american, BRITISH) == respell(british, BRITISH) == british
    assert respell(british, AMERICAN) == respell(american, AMERICAN) == american
    assert (respell(british, AUTO), respell(american, AUTO)) == (british, american)
    assert are_variants(british.lower(), american.lower())


@pytest.mark.parametrize("word", ["check", "program", "tire", "meter", "hour", "size", "advise"])
def test_a_spelling_that_both_use_stays(word):
    assert respell(word, BRITISH) == respell(word, AMERICAN) == word


@pytest.mark.parametrize(
    ("text", "lean"),
    [
        ("my favourite colour", 2),
        ("the center of the harbor", -2),
        ("We saw Pearl Harbor on Labor Day.", 0),
        ("They organize the programme.", 1),
    ],
)
def test_votes(text, lean):
    assert lean_of_text(text) == lean


def test_the_setting_comes_before_the_document_and_that_before_the_user():
    assert choose_variety(AMERICAN, 5, 5) == AMERICAN
    assert choose_variety(AUTO, 1, -50) == BRITISH
    assert choose_variety(AUTO, 0, -1) == AMERICAN
    assert choose_variety(AUTO, 0, 0) == AUTO
