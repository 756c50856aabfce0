import numpy as np
import pytest

from builder.cleanup.dictation import Pair, confusions
from builder.cleanup.error_model import learn_edits
from builder.cleanup.pronunciations import align, learn_g2p
from builder.cleanup.training import train_ranker
from builder.gibberish import train_detector
from oracle_desktop.cleanup.network import shares
from oracle_desktop.cleanup.wordlikeness import wordlikeness
from tests.helpers import words


def test_confusions_are_lined_up_without_habits():
    row = Pair("Um, there car was inthe gar age, ok", "Uh, their car was in the garage, okay", 0)
    assert set(confusions(Pair("is there car inside", "is their car inside", 0))) == {
        ("there", "their")
    }
    assert set(confusions(Pair("it was inthe way", "it was in the way", 0))) == {
        ("inthe", "in the")
    }
    assert not {("um", "uh"), ("ok", "okay")} & set(confusions(row))


def test_an_edit_that_was_seen_costs_less():
    model = learn_edits(
        [("fone", "phone"), ("foto", "photo"), ("graf", "graph"), ("fase", "phase")]
    )
    assert model.cost("phrase", "phrase") == 0
    assert model.cost("phrase", "frase") < model.cost("phrase", "krase") - 3


def test_spelling_rules_carry_over_to_new_words():
    said = {a + b + c: [(a + b + c).upper()] for a in "bdmt" for b in "aiou" for c in "ngp"}
    said |= {f"{a}{b}ck": [f"{a}{b}k".upper()] for a in "bdm" for b in "aiou"}
    assert learn_g2p(align(said)).say("tick") == "TIK"


def test_the_ranker_learns_calibrated_choices():
    pytest.importorskip("torch")
    random = np.random.default_rng(0)
    features, groups = random.normal(5, 3, (40_000, 1)).astype(np.float32), np.arange(40_000) // 2
    truth = shares(features[:, 0] - 6, groups).reshape(-1, 2)
    roll = random.random((20_000, 1))
    right = (truth.cumsum(1) - truth <= roll) & (roll < truth.cumsum(1))
    network = train_ranker(features, right.ravel(), groups, [16], 30)
    assert np.abs(shares(network.logits(features), groups) - truth.ravel()).mean() < 0.03


def test_the_detector_can_be_trained(oracle):
    pytest.importorskip("torch")
    known = [
        word.lower() for word in words(oracle, "the ", 12_000) if word.isalpha() and word.isascii()
    ]
    network = train_detector(known)
    assert wordlikeness(network, "sdfjksdfjk") < 0.5 < wordlikeness(network, "flintering")
