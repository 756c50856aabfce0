import random

import pytest
from hypothesis import given

from oracle_desktop import Oracle
from tests.helpers import messy_text

TERMS = """NovaCart, C++, COVID-19, St John's Wort, AT&T, Søren, Kubernetes, Zolbrexa, Varnek,
PostgreSQL, Acme Quillon Labs, Kristen, Kirsten, Northwind, Bowles, Intellitrack, Leftwise, B12"""
RIGHT = """A cold north wind blew over the cart. Kristin put the bowls away and read the news.
We tracked the order, and the new cart was sent to the lab on Monday. Mr Baldwin wrote to Sarah."""


def knowing(folder, terms):
    oracle = Oracle(folder)
    oracle.profile.add_words(terms)
    return oracle


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with knowing(tmp_path_factory.mktemp("terms"), TERMS.split(",")) as oracle:
        yield oracle


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("We moved the shop to nova cart.", "We moved the shop to NovaCart."),
        ("Nova cart's site is down.", "NovaCart's site is down."),
        ("We sold two nova carts.", "We sold two NovaCarts."),
        ("Ask Novacart.", "Ask NovaCart."),
        ("I write see plus plus.", "I write C++."),
        ("She had covid 19.", "She had COVID-19."),
        ("He takes saint johns wort.", "He takes St John's Wort."),
        ("Call AT and T today.", "Call AT&T today."),
        ("We run it on cooper netties.", "We run it on Kubernetes."),
        ("We use post gress q l.", "We use PostgreSQL."),
        ("It is from Acme Quillen Labs.", "It is from Acme Quillon Labs."),
        ("Ask Mr Varnick about it.", "Ask Mr Varnek about it."),
        ("Use the in telly track system.", "Use the Intellitrack system."),
    ],
)
def test_a_misheard_term_is_put_right_and_the_words_around_it_stay(own, oracle, heard, meant):
    cleanup = own.clean(heard)
    assert cleanup.text == meant != oracle.clean(heard).text
    assert "your words" in cleanup.corrections[-1].reason


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("I met Kristin there.", "Kristen"),
        ("She had covid nineteen.", "COVID-19"),
        ("We sold it to left wize.", "Leftwise"),
    ],
)
def test_a_known_name_a_number_or_a_side_is_only_offered(own, text, term):
    cleanup = own.clean(text)
    assert cleanup.text == text and term in cleanup.corrections[0].alternatives


def test_a_name_without_its_accent_finds_the_users_spelling(own):
    assert own.clean("I met Soren today.").corrections[0].alternatives[0] == "Søren"


def test_words_that_fit_their_sentence_stay(own):
    assert own.clean(RIGHT).text == RIGHT


def test_the_terms_themselves_are_neither_changed_nor_underlined(own):
    text = "Varnek's C++ and St John's Wort, B12 at AT&T, and COVID-19 at Acme Quillon Labs."
    assert own.clean(text).corrections == [] == own.garbled(text)


def test_snippets_and_learned_names_are_matched_too(learner):
    learner.profile.set_snippet("sig", "Sam, Quillonware Support")
    learner.learn("I met Wanjiru today. Ask Wanjiru.")
    assert learner.clean("ask wan jiru at quill on wear").text == "ask Wanjiru at Quillonware"
    learner.forget("Wanjiru")
    assert "Wanjiru" not in learner.clean("ask wan jiru").text


@pytest.mark.parametrize(
    ("text", "drug"),
    [
        ("start met foreman today", "metformin"),
        ("she takes lie sin oh pril", "lisinopril"),
        ("take oh mep razole daily", "omeprazole"),
    ],
)
def test_a_drug_is_offered_and_never_applied(oracle, text, drug):
    cleanup = oracle.clean(text)
    assert cleanup.text == text and cleanup.corrections[0].alternatives[0] == drug


def test_a_long_list_changes_no_right_text_and_still_mends_a_plain_case(tmp_path):
    chance = random.Random(0)
    syllables = "bal dwin sa ra cris tin mon day kar ten bo les nor ther lab den".split()
    names = {"".join(chance.sample(syllables, chance.choice((2, 3)))).title() for _ in range(9000)}
    with knowing(tmp_path, [*sorted(names)[:2000], "NovaCart"]) as oracle:
        assert oracle.clean(RIGHT).text == RIGHT
        assert oracle.clean("Order it from nova cart.").text == "Order it from NovaCart."


@given(messy_text, messy_text)
def test_any_text_gives_corrections_that_fit_it(own, before, after):
    text = f"{before} nova cart{after}"
    for fix in own.clean(text).corrections:
        assert text[fix.start : fix.end] == fix.original and 0 <= fix.confidence <= 1


def test_one_of_the_users_words_is_not_swallowed_by_another(learner):
    learner.profile.add_words(["Varnek", "Varneka"])
    assert learner.clean("Ask Varnek a question.").corrections == []


def test_no_proposal_takes_in_a_word_that_the_term_does_not_need(own):
    text, personal = "She bought a zolbrexo at Intellitrak in May.", own._own()
    [propose] = personal.proposers
    proposals = propose(personal.passage(text, [], own._models))
    heard = {text[one.start : one.end] for one in proposals if one.alternatives[0] in TERMS}
    assert heard == {"zolbrexo", "Intellitrak"}
