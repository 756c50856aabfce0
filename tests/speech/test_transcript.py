"""Phrases into paragraphs, and words into subtitles."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.speech.cues import cues_of
from oracle_desktop.speech.transcript import Doubt, Word, join
from tests.speech.voices import phrase


def test_a_false_full_stop_is_mended_in_the_text_and_the_words():
    joined = join([phrase("I went to the."), phrase("shop.", 9, mark="", doubts={0: ["ship"]})])
    assert joined.text == " ".join(word.text for word in joined.words) == "I went to the shop."
    assert joined.doubts == [Doubt(4, 5, ["ship"])]


def test_a_long_pause_after_a_sentence_begins_a_paragraph():
    phrases = [phrase("one."), phrase("two.", 1), phrase("three.", 5)]
    assert join(phrases).text == "One. Two.\n\nThree."


def test_so_does_any_pause_in_a_long_paragraph():
    text = join(phrase("So it goes on.", 2 * place) for place in range(40)).text
    assert [len(paragraph.split()) for paragraph in text.split("\n\n")] == [120, 40]


def test_a_cue_ends_with_a_sentence_or_a_pause_and_has_even_lines():
    long = "This sentence is too long to fit on a single line."
    words = [*phrase(f"{long} And then").words, *phrase("more.", 20).words]
    cues = cues_of(words)
    assert [cue.text for cue in cues] == [
        "This sentence is too long\nto fit on a single line.",
        "And then",
        "more.",
    ]
    assert (cues[-1].start, cues[-1].end) == (20, 21)


@given(st.lists(st.tuples(st.from_regex(r"[a-z]{1,20}[.,]?", fullmatch=True), st.floats(0, 2))))
def test_cues_hold_every_word_in_short_lines_and_never_overlap(spoken):
    words, now = [], 0.0
    for text, pause in spoken:
        words.append(Word(text, now + pause, now := now + pause + 0.3, 1.0))
    cues = cues_of(words)
    assert " ".join(cue.text for cue in cues).split() == [word.text for word in words]
    assert all(len(line) <= 42 for cue in cues for line in cue.text.split("\n"))
    assert all(one.start < one.end <= other.start for one, other in pairwise(cues))
