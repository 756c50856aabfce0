"""Qt's real decoder. The tones in `sounds/` last 2 s, at 440 Hz."""

import shutil
import struct
from pathlib import Path

import numpy as np
import pytest

from oracle_desktop.ui.voice.recordings import Recording
from tests.speech.voices import tone, write_wav

pytestmark = pytest.mark.usefixtures("qapp")
SOUNDS = Path(__file__).parent / "sounds"


def read(path):
    recording = Recording(path)
    return np.concatenate([[], *recording.blocks()]), recording.trouble


def assert_is_the_tone(samples, trouble):
    assert (len(samples), trouble) == (pytest.approx(32_000, abs=1600), "")
    peak = np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)
    assert peak == pytest.approx(440, abs=2) and 0.18 < samples.std() < 0.24


@pytest.mark.parametrize("suffix", ["mp3", "m4a", "opus", "flac"])
def test_each_format_is_read_as_16_khz_mono(suffix):
    assert_is_the_tone(*read(SOUNDS / f"tone.{suffix}"))


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44_100, 2), (96_000, 6)])
def test_so_is_any_rate_and_number_of_channels(tmp_path, rate, channels):
    samples, trouble = read(write_wav(tmp_path / "Tón 50% #1?.WAV", tone(2), rate, channels))
    assert_is_the_tone(0.3 * samples / np.abs(samples).max(), trouble)


def test_samples_that_are_not_numbers_become_silence(tmp_path):
    samples = tone(2)
    samples[[5, 900]] = np.nan, np.inf
    floats, size = 3, samples.nbytes
    fields = 36 + size, b"WAVEfmt ", 16, floats, 1, 16_000, 64_000, 4, 32, b"data", size
    header = b"RIFF" + struct.pack("<I8sIHHIIHH4sI", *fields)
    (tmp_path / "floats.wav").write_bytes(header + samples.tobytes())
    assert_is_the_tone(*read(tmp_path / "floats.wav"))


def test_the_content_counts_and_not_the_name(tmp_path):
    assert_is_the_tone(*read(Path(shutil.copy(SOUNDS / "tone.m4a", tmp_path / "tone.mp3"))))


def test_sound_is_decoded_only_as_it_is_wanted(tmp_path):
    reports = []
    blocks = Recording(write_wav(tmp_path / "a.wav", tone(60))).blocks(
        lambda *at: reports.append(at)
    )
    assert len(next(blocks)) < 32_000
    blocks.close()
    assert reports == [(pytest.approx(24_000, abs=8000), 960_000)]


@pytest.mark.parametrize("content", [b"", b"Dear Anna", b"RIFF\0\0\0\0WAVE"])
def test_what_is_no_recording_is_named(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    samples, trouble = read(tmp_path / "a.wav")
    assert not len(samples) and trouble == "a.wav is damaged, or is not a recording."


def test_a_file_that_is_cut_short_says_so(tmp_path):
    whole = (SOUNDS / "tone.flac").read_bytes()
    (tmp_path / "a.flac").write_bytes(whole[:-3000])
    samples, trouble = read(tmp_path / "a.flac")
    # How much comes out before Qt reports the damage varies from run to run.
    assert len(samples) < 30_000 and "a.flac is damaged" in trouble


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    assert "Could not open" in read(tmp_path)[1]
    assert "No such file" in read(tmp_path / "gone.wav")[1]
