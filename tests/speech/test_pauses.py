import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle_desktop.neural.speech.runtime import VoiceDetector
from oracle_desktop.speech.pauses import LIVE, RECORDED, utterances
from oracle_desktop.speech.samples import SAMPLE_RATE
from tests.speech.voices import noise, silence, spoken, tone, with_pauses


def by_loudness(frames):
    return np.abs(frames).max(axis=1)


def loud(seconds):
    return silence(seconds) + 1


def spans(*parts, pacing=LIVE, detect=by_loudness):
    found = utterances([np.concatenate(parts)], detect, pacing)
    return [(each.start, each.start + len(each.samples) / SAMPLE_RATE) for each in found]


def near(*expected):
    return [pytest.approx(span, abs=0.07) for span in expected]


def test_a_pause_ends_an_utterance_which_keeps_a_margin():
    found = spans(silence(2), loud(1), silence(3), loud(1), silence(2))
    assert found == near((1.68, 3.32), (5.68, 7.32))


def test_a_breath_does_not():
    assert spans(loud(1), silence(0.4), loud(1), silence(2)) == near((0, 2.72))


def test_a_recording_waits_for_longer_pauses():
    sound = loud(1), silence(1), loud(1)
    assert len(spans(*sound)) == 2 and len(spans(*sound, pacing=RECORDED)) == 1


def test_a_breath_is_enough_after_a_long_run():
    assert spans(loud(10), silence(0.25), loud(1)) == near((0, 10.16), (10.16, 11.25))


def test_speech_with_no_pause_is_cut_where_it_is_faintest():
    found = spans(loud(18), 0.6 * loud(0.07), loud(7))
    assert found == near((0, 18), (18, 25.07))


def test_a_click_is_no_utterance():
    assert spans(silence(1), loud(0.05), silence(1)) == []


def test_an_utterance_comes_before_the_stream_goes_on():
    blocks = iter([loud(1), silence(0.7), loud(1)])
    next(utterances(blocks, by_loudness, LIVE))
    assert len(list(blocks)) == 1


@settings(max_examples=25)
@given(st.lists(st.tuples(st.floats(0.2, 25), st.floats(0, 2)), max_size=4), st.integers(1, 40))
def test_no_speech_is_lost_or_doubled_however_it_arrives(runs, pieces):
    parts = [part for speech, pause in runs for part in (loud(speech), silence(pause))]
    sound = np.concatenate([*parts, silence(0.1)])
    found = list(utterances(np.array_split(sound, pieces), by_loudness, LIVE))
    assert sum(each.samples.sum() for each in found) == sound.sum()
    assert all(len(each.samples) <= (LIVE.limit + 0.1) * SAMPLE_RATE for each in found)
    assert [each.start for each in found] == [start for start, _ in spans(sound)]


@pytest.mark.parametrize(
    "sound",
    [silence(5), noise(5, 0.01), noise(5, 0.4), tone(5, 50), tone(5, 1000)],
    ids=["silence", "hiss", "roar", "hum", "whistle"],
)
def test_the_real_detector_hears_no_speech_in_noise(sound):
    assert spans(sound, detect=VoiceDetector()) == []


def test_the_real_detector_finds_each_sentence_over_noise():
    sound = with_pauses("Good morning to you all.", "The meeting is on Friday.", pause=1.5)
    found = spans(sound + noise(len(sound) / SAMPLE_RATE, 0.005), detect=VoiceDetector())
    assert [start for start, _ in found] == pytest.approx(
        [0.2, 1.7 + len(spoken("Good morning to you all.")) / SAMPLE_RATE], abs=0.25
    )


def test_the_detector_remembers_what_came_before():
    frames = spoken("Good morning to you all.")[: 40 * 512].reshape(40, 512)
    detect = VoiceDetector()
    in_parts = np.concatenate([detect(part) for part in np.split(frames, 8)])
    assert np.allclose(in_parts, VoiceDetector()(frames), atol=1e-4)
