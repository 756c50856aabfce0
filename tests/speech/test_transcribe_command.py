"""`oracle-desktop transcribe`, on the real model and Qt's real decoder."""

import json

import pytest
import srt
import webvtt

from oracle_desktop import Oracle
from oracle_desktop.storage import profiles
from tests.speech.voices import silence, spoken, with_pauses, write_wav

FIRST, SECOND = "Please send the report on Monday.", "Thank you very much."


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def talk(tmp_path):
    return write_wav(tmp_path / "a talk é#1.wav", with_pauses(FIRST, SECOND), 44_100, channels=2)


@pytest.mark.usefixtures("with_speech_model")
class TestWithTheModel:
    def test_text_is_all_that_is_printed(self, cli, talk):
        done = cli("transcribe", talk)
        assert (done.returncode, done.out) == (0, f"{FIRST} {SECOND}\n")
        assert "Duration" not in done.err and "qt." not in done.err

    def test_json_has_a_line_for_each_file_and_bad_ones_are_named(self, cli, talk, tmp_path):
        quiet = write_wav(tmp_path / "quiet.wav", silence(2))
        (bad := tmp_path / "bad.mp3").write_text("no sound")
        done = cli("transcribe", "--json", bad, talk, tmp_path / "gone.wav", quiet)
        heard, nothing = map(json.loads, done.out.splitlines())
        assert heard["text"] == f"{FIRST} {SECOND}" and heard["file"] == str(talk)
        assert list(heard["words"][0]) == ["text", "start", "end", "confidence"]
        assert (nothing["text"], nothing["words"]) == ("", [])
        assert done.returncode == 1
        for message in ("bad.mp3 is damaged", "gone.wav: No such file", "No speech was heard"):
            assert message in done.err

    def test_subtitles_go_to_a_file_or_a_folder(self, cli, talk, tmp_path):
        cli("transcribe", talk, "-o", tmp_path / "out.srt")
        cli("transcribe", talk, "-o", tmp_path, "--format", "vtt")
        cues = list(srt.parse((tmp_path / "out.srt").read_text()))
        assert [cue.content for cue in cues] == [FIRST, SECOND]
        assert cues[0].start.total_seconds() == pytest.approx(0.5, abs=0.3)
        assert [cue.text for cue in webvtt.read(str(talk.with_suffix(".vtt")))] == [FIRST, SECOND]

    def test_the_profile_gives_the_terms(self, cli, tmp_path):
        profiles.create("Work")
        with Oracle(profiles.folder_of("Work")) as oracle:
            oracle.profile.add_word("Szymanski")
        clip = write_wav(tmp_path / "a.wav", spoken("Please call Szymanski at home."))
        assert "Szymanski" in cli("transcribe", "--profile", "Work", clip).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.wav"], "speech-model install"),
        (["a.wav", "-o", "a.wav"], "the recording itself"),
        (["a.wav", "-o", "nowhere/a.txt"], "no folder"),
        (["a.wav", "b.wav", "-o", "one.txt"], "must be a folder"),
        (["a.wav", "a.mp3", "-o", "."], "the same name"),
        (["a.wav", "b.wav", "--format", "srt"], "need --output"),
    ],
)
def test_what_cannot_work_is_refused_at_once(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write_wav(tmp_path / "a.wav", silence(0.1))
    done = cli("transcribe", *arguments)
    assert done.returncode == 1 and cause in done.err
