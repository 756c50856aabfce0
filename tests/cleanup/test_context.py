"""Cleanup with the real context model."""

import numpy as np
import pytest

from oracle_desktop import Oracle
from oracle_desktop.cleanup.context_scorer import ContextScorer, Question
from oracle_desktop.text.tokens import tokenize
from tests.cleanup.test_quality import SOUND, weak
from tests.cleanup.test_sound_text import SOUND as PHRASES


@pytest.fixture
def context(with_context_model):
    with Oracle(context_model=True) as oracle:
        yield oracle


def test_skimming_agrees_with_reading_in_full_across_passes(context):
    scorer = ContextScorer(context._predictor.context_model.model())
    text = "We set out early. " * 20 + "The capital of France is Berlin"
    starts = [start for start, _, _ in tokenize(text)]
    last = len(starts) - 1
    tokens, guesses = scorer.skim(text, starts, [(last, "Paris"), (last, "Berlin")])
    full = scorer.scores(text, [Question(starts[-1], len(text), ["Paris", "Berlin"])])
    assert len(tokens) == len(starts) and tokens[-1] == pytest.approx(guesses[1])
    assert guesses[0] > guesses[1] + 3
    assert np.allclose(guesses, full, atol=2)


@pytest.mark.logs
def test_a_failing_model_leaves_the_ngrams_working(context, monkeypatch):
    def fail(*_):
        raise RuntimeError

    monkeypatch.setattr("oracle_desktop.neural.language.runtime.Reader.read_tree", fail)
    assert context.clean("the goverment said so").text == "the government said so"
    [notice] = context.take_notices()
    assert "goes on without" in notice


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("I think their is a problem.", "I think there is a problem."),
        ("We got the leter", "We got the letter"),
        ("with watter", "with water"),
        weak("he has a soar throte", "he has a sore throat"),
    ],
)
def test_hard_corrections(context, heard, meant):
    assert context.clean(heard).text == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("The knight was cold and the stars were out.", "night"),
        ("The baker sifted the flower into the bowl.", "flour"),
        ("She kneaded the dough and added more flower.", "flour"),
        ("The ship dropped anchor and lowered its sales.", "sails"),
        weak("The horse shook its main and trotted off.", "mane"),
    ],
)
def test_wrong_real_words_that_the_ngrams_do_not_doubt(context, oracle, text, meant):
    assert not oracle.clean(text).corrections
    assert meant in [found.alternatives[0] for found in context.clean(text).corrections]


def test_sound_text_is_unchanged(context):
    assert context.clean(SOUND).text == SOUND


def test_jargon_and_unusual_phrases_stay(context):
    texts = [text for text in PHRASES if isinstance(text, str)]
    texts.append("the difference between gap and non-gaap results")
    assert [context.clean(text).text for text in texts] == texts
