from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.cleanup.composing import compose, without_overlaps
from oracle_desktop.cleanup.policy import Verdict
from oracle_desktop.cleanup.proposals import Source
from oracle_desktop.text.corrections import Correction, apply


def fix(text, old, *new, applied=True, confidence=0.9):
    start = text.index(old)
    return Correction(start, start + len(old), old, list(new), confidence, applied)


def test_the_users_choice_comes_first_and_keeps_the_other_readings():
    text = "the leter"
    model = Verdict(fix(text, "leter", "letter", "later"), Source.ERROR_MODEL)
    history = Verdict(fix(text, "leter", "litre", applied=False, confidence=0.6), Source.HISTORY)
    [kept] = without_overlaps([model, history])
    assert (kept.alternatives, kept.applied) == (["litre", "letter", "later"], False)


def test_a_phrase_to_remove_outranks_only_what_lies_inside_it():
    text = "to Ana no wait to Tom, teh end"
    removal = Verdict(fix(text, "to Ana no wait ", "", applied=False), Source.RETRACTION)
    words = [Verdict(fix(text, old, "x"), Source.ERROR_MODEL) for old in ("Ana", "teh")]
    assert without_overlaps([*words, removal]) == [removal.correction, words[1].correction]


def test_a_capital_and_a_mark_join_an_applied_correction():
    earlier = [fix("so leter ok", "leter", "letter", "later")]
    [merged] = compose("so leter ok", earlier, [fix("so letter ok", "letter", "Letter.")])
    assert (merged.original, merged.alternatives) == ("leter", ["Letter.", "Later."])


def test_an_offer_outlives_a_capital_and_a_mark():
    text = "metformen ok"
    earlier = [fix(text, "metformen", "metformin", applied=False)]
    found = compose(text, earlier, [fix(text, "metformen", "Metformen,")])
    assert (found[0].alternatives[0], found[0].applied) == ("Metformin", False)
    assert apply(text, found) == "metformen, ok"


def test_an_offer_of_pages_gives_way_to_what_is_applied():
    text = "teh end " * 200
    loop = Correction(8, len(text), text[8:], [""], 0.5, False)
    inside = Correction(16, 19, "teh", ["the"], 0.9, True)
    verdicts = [Verdict(loop, Source.LOOP), Verdict(inside, Source.ERROR_MODEL)]
    assert without_overlaps(verdicts) == [inside] == compose(text, [loop], [inside])


def applied_edits(data, text):
    edges = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8)))
    return [
        Correction(start, end, text[start:end], [data.draw(st.text("xyZ ", max_size=3))], 1, True)
        for start, end in zip(edges[::2], edges[1::2], strict=False)
        if start < end
    ]


@given(st.text("abc ", max_size=14), st.data())
def test_composed_stages_give_what_one_after_the_other_does(text, data):
    earlier = applied_edits(data, text)
    later = applied_edits(data, between := apply(text, earlier))
    found = compose(text, earlier, later)
    assert apply(text, found) == apply(between, later)
    edges = [edge for one in found for edge in (one.start, one.end)]
    assert edges == sorted(edges)
    assert all(text[one.start : one.end] == one.original for one in found)
