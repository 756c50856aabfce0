"""`Oracle.transcribe`, on the real model."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from oracle_desktop import Cancelled, Oracle, OracleError
from oracle_desktop.neural.installer import install
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.speech.terms import letters_of
from oracle_desktop.speech.transcript import join
from tests.speech.voices import noise, silence, spoken, with_pauses


@pytest.fixture(scope="module")
def loaded(speech_home, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, Oracle(tmp_path_factory.mktemp("own")) as oracle:
        patch.setenv("ORACLE_DESKTOP_HOME", str(speech_home))
        oracle.transcribe([])
        yield oracle


def test_sentences_are_written_with_their_times(loaded):
    first = "Please send the report on Monday."
    heard = loaded.transcribe(with_pauses(first, "Thank you very much.", pause=4))
    assert heard.text == f"{first}\n\nThank you very much."
    assert [word.text for word in heard.words] == heard.text.split()
    assert heard.words[0].start == pytest.approx(0.5, abs=0.3)
    assert heard.words[6].start == pytest.approx(4.5 + len(spoken(first)) / 16_000, abs=0.3)
    times = [time for word in heard.words for time in (word.start, word.end)]
    assert times == sorted(times)


def test_a_pause_in_a_sentence_leaves_no_full_stop(loaded):
    whole = spoken("I would like to thank all of the people who came to the meeting.")
    cut = round(
        16_000 * next(w.start for w in loaded.transcribe(whole).words if w.text == "people")
    )
    phrases = list(loaded.listener.phrases([whole[:cut], silence(1), whole[cut:]], live=True))
    assert len(phrases) == 2
    assert join(phrases).text == "I would like to thank all of the people who came to the meeting."


UNCLEAR = pytest.mark.xfail(strict=True, reason="the synthetic voice is too far from the spelling")


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("Please call Szymanski at home.", "Szymanski"),
        pytest.param("She takes Zolbrexa every morning.", "Zolbrexa", marks=UNCLEAR),
    ],
)
def test_a_term_is_heard_once_it_is_added(loaded, sentence, term):
    assert term not in loaded.transcribe(spoken(sentence)).text
    loaded.profile.add_word(term)
    assert term in loaded.transcribe(spoken(sentence)).text


def test_no_term_is_heard_in_noise(loaded):
    loaded.profile.add_word("Shoshana")
    assert loaded.transcribe(np.concatenate([silence(2), noise(4)])).words == []


@pytest.mark.parametrize(
    ("said", "term"),
    [
        ("hypertension", "hypotension"),
        ("hypothyroidism", "hyperthyroidism"),
        ("dysphagia", "dysplasia"),
    ],
)
def test_a_term_does_not_replace_its_opposite(loaded, said, term):
    loaded.profile.add_word(term)
    assert term not in loaded.transcribe(spoken(f"The patient has a history of {said}.")).text


@pytest.mark.parametrize(
    "reshape",
    [np.ndarray.tolist, np.float64, lambda sound: sound[:, None], lambda sound: sound * 0.02],
    ids=["list", "doubles", "column", "quiet"],
)
def test_samples_may_come_in_any_plain_form(loaded, reshape):
    assert letters_of(loaded.transcribe(reshape(spoken("Thank you very much."))).text) == (
        "thank you very much"
    )


def test_progress_can_cancel(loaded):
    def stop_at_half(done, total):
        if done >= total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        loaded.transcribe(silence(10), stop_at_half)


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        ("talk.wav", "not str"),
        (b"\0\1", "not bytes"),
        (None, "not NoneType"),
        (["a"], "not <U1"),
        ([[0.1], [0.1, 0.2]], "different lengths"),
        (np.zeros((100, 2)), "Average the channels"),
        ([0.0, np.nan], "NaN"),
        (np.array([-32768, 5], np.int16), "Divide 16-bit"),
    ],
)
def test_bad_samples_are_refused_with_the_cause(oracle, samples, cause):
    with pytest.raises(OracleError, match=cause):
        oracle.transcribe(samples)


def test_without_the_model_the_error_says_how_to_get_it(learner):
    with pytest.raises(OracleError, match="speech-model install"):
        learner.transcribe(silence(1))


@pytest.mark.usefixtures("with_speech_model")
def test_a_damaged_model_is_named(learner):
    (SPEECH_MODEL.folder / "joint.onnx").unlink()
    with pytest.raises(OracleError, match="speech model is damaged"):
        learner.transcribe(silence(1))


def test_another_model_is_not_installed(tmp_path):
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": {"vocab": {"a": 0}}}))
    save_file({"joint.head.bias": np.zeros(3, np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(OracleError, match="not built like Parakeet"):
        install(SPEECH_MODEL, tmp_path)
    assert not SPEECH_MODEL.is_installed()
