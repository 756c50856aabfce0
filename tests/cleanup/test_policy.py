"""Each guard is given a forced candidate, so that its test fails if it is switched off."""

import pytest

from oracle_desktop.cleanup import guards
from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.policy import Policy
from oracle_desktop.cleanup.proposals import WORD_SOURCES, Options, Proposal, Source


@pytest.fixture
def judge(oracle):
    """Pass one proposal through the gate. What it replaces is in braces: "his {lift} leg"."""

    def judged(marked, meant, source=Source.ERROR_MODEL, confidence=1.0, options=None):
        start, end = marked.index("{"), marked.index("}") - 1
        text = marked.replace("{", "").replace("}", "")
        policy = Policy(text, options or Options(), oracle._models)
        passage = Personal().passage(text, [], oracle._models) if source in WORD_SOURCES else None
        verdict = policy.judge(Proposal(start, end, [meant], confidence, source, "Why."), passage)
        return verdict and verdict.correction

    return judged


FACTS = [
    (guards.changes_a_quantity, "take {fiften} of them", "fifteen"),
    (guards.changes_a_quantity, "thank you {four} coming", "for"),
    (guards.changes_a_quantity, "once a {weak}", "week"),
    (guards.changes_a_quantity, "give 5 {mags} now", "bags"),
    (guards.changes_a_quantity, "in {room 15} today", "room 50"),
    (guards.changes_a_quantity, "give it {im} today", "I'm"),
    (guards.changes_a_negation, "he has {know} history", "no"),
    (guards.changes_a_negation, "it is {not} working", "now"),
    (guards.changes_a_negation, "she {can} swallow", "can't"),
    (guards.changes_a_side, "his {lift} leg", "left"),
    (guards.changes_a_side, "the {write} knee", "right"),
    (guards.changes_a_side, "the {left} knee", "lift"),
    (guards.changes_a_side, "{dicrease} the dose", "decrease"),
    (guards.changes_a_side, "it lies {lateraly}", "laterally"),
    (guards.changes_a_side, "reflexes were {absnt}", "absent"),
    (guards.changes_a_side, "and {hee} agreed", "she"),
    (guards.changes_a_prefix, "we were {able} to go", "unable"),
    (guards.changes_a_prefix, "that is {unlikely} to help", "likely"),
    (guards.changes_a_prefix, "it is {impossible} to say", "possible"),
    (guards.changes_a_prefix, "she has {hypertention}", "hypertension"),
    (guards.changes_a_medical_term, "she takes {metformen}", "metformin"),
    (guards.changes_a_medical_term, "he has {asthma} at times", "drama"),
]
GUESSES = [
    (guards.changes_a_medical_term, "some {dysphazia} remains", "dysphagia"),
    (guards.changes_a_regional_spelling, "a nice {colour} for it", "collar"),
    (guards.changes_a_regional_spelling, "a nice {color} for it", "colour"),
    (guards.changes_a_name, "we saw {Marck} there", "March"),
    (guards.changes_a_name, "we saw dr {pattle} there", "battle"),
    (guards.changes_a_name, "we saw {jonsun} there", "Johnson"),
    (guards.changes_a_rare_word, "a small {tarsier} sat there", "terrier"),
]


@pytest.mark.parametrize(("guard", "marked", "meant"), FACTS + GUESSES)
def test_a_guard_alone_holds_a_change_back(judge, monkeypatch, guard, marked, meant):
    held = judge(marked, meant)
    assert (held.applied, held.reason) == (False, f"Why. {guards.GUARDS[guard]}")
    others = {other: why for other, why in guards.GUARDS.items() if other is not guard}
    monkeypatch.setattr("oracle_desktop.cleanup.policy.GUARDS", others)
    assert judge(marked, meant).reason != held.reason


def test_every_guard_has_an_example():
    assert {guard for guard, _, _ in FACTS + GUESSES} == set(guards.GUARDS)


@pytest.mark.parametrize("source", [Source.HISTORY, Source.OWN_TERM])
@pytest.mark.parametrize(("guard", "marked", "meant"), FACTS)
def test_the_users_own_corrections_pass_the_same_guards(judge, source, guard, marked, meant):
    assert not judge(marked, meant, source).applied


@pytest.mark.parametrize(
    ("marked", "meant", "source"),
    [
        ("we got the {leter}", "letter", Source.ERROR_MODEL),
        ("I {didnt} go", "didn't", Source.ERROR_MODEL),
        ("{Im} late", "I'm", Source.ERROR_MODEL),
        ("we use {Nova cart} now", "NovaCart", Source.OWN_TERM),
        ("we met {Okonko} there", "Okonkwo", Source.HISTORY),
        ("it hurts. {no} fever", "No", Source.CAPITAL),
        ("we have {twenty five} chairs", "25", Source.NUMBER),
    ],
)
def test_what_passes(judge, marked, meant, source):
    assert judge(marked, meant, source).applied
    assert not judge(marked, meant, source, confidence=0.3).applied


@pytest.mark.parametrize(
    "source", ["GAP", "DRUG_NAME", "VARIANT", "LOOP", "PHANTOM_ENDING", "RETRACTION"]
)
def test_some_sources_are_only_offered(judge, source):
    assert not judge("we got the {leter}", "letter", Source[source]).applied


def test_a_retraction_is_a_command_while_dictating(judge):
    assert judge(
        "{hi scratch that}", "", Source.RETRACTION, options=Options(dictating=True)
    ).applied


@pytest.mark.parametrize("marked", ["take {five} milligrams", "take {two tablets} now"])
def test_a_dose_is_only_offered_in_digits(judge, marked):
    assert not judge(marked, "5", Source.NUMBER).applied


@pytest.mark.parametrize("source", [Source.ERROR_MODEL, Source.FILLER, Source.CAPITAL])
@pytest.mark.parametrize(
    "marked",
    ["run `{um} x`", "```\n{um}\n```", "see x.org/{um}", "Das ist {um} diese Zeit nicht gut"],
)
def test_nothing_is_proposed_outside_prose(judge, marked, source):
    assert judge(marked, "am", source) is None


def test_a_weak_guess_at_a_name_is_dropped(judge):
    assert judge("we saw {Marck} there", "March", confidence=0.3) is None


SOUND = "The report was written with care, and it gives the facts in order. " * 10


@pytest.mark.parametrize(
    ("bold", "wary", "meant", "confidence"),
    [
        ("we gott the {pakket} todey", "We got the {pakket} today.", "basket", 0.6),
        ("A {peace} of cake.", SOUND + "A {peace} of cake.", "piece", 0.95),
        ("Use the {flimmer} now.", "Use the {flimmer} now. My flimmer is old.", "glimmer", 0.95),
        ("He wrote a {leter}.", "His asthma and eczema need a {leter}.", "letter", 0.7),
        ("we wer {goin} thurr agen", "We were {goin} there.", "going", 0.99),
    ],
    ids=["garble", "sound text", "recurrence", "clinical words", "informal"],
)
def test_the_text_around_bears_on_the_bar(judge, bold, wary, meant, confidence):
    assert judge(bold, meant, confidence=confidence).applied
    assert not judge(wary, meant, confidence=confidence).applied


@pytest.mark.parametrize(
    ("marked", "meant"),
    [
        ("They are {estopped}.", "stopped"),
        ("We had {dal}.", "deal"),
        ("These are non-{gaap} results.", "gap"),
        ("It was {preponed}.", "proposed"),
    ],
)
def test_a_word_in_use_is_only_offered(judge, marked, meant):
    found = judge(marked, meant)
    assert not found.applied and "in use" in found.reason
