"""Dictation through a virtual microphone, into the real window, on the real model."""

from contextlib import contextmanager

import pytest
from PySide6 import __version_info__ as QT_VERSION
from PySide6.QtMultimedia import QAudioDevice, QAudioSource, QMediaDevices

from benchmarks.speech.devices import SoundServer
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.speech.terms import letters_of
from oracle_desktop.ui.voice.dictation import microphones
from tests.speech.voices import noise, silence, spoken, with_pauses

pytestmark = [
    pytest.mark.skipif(not SoundServer.available, reason="needs PulseAudio"),
    pytest.mark.usefixtures("with_speech_model"),
]
THANKS = "Thank you very much."
UNREPORTED = pytest.mark.xfail(
    strict=True, reason="Qt reports the loss of only the default PulseAudio source"
)


@pytest.fixture
def plugged(sound_server, qtbot):
    @contextmanager
    def plug(name):
        handle = sound_server.plug(name)
        try:
            qtbot.waitUntil(lambda: name in microphones(), timeout=20_000)
            yield
        finally:
            sound_server.unplug(handle)

    return plug


@pytest.fixture
def headset(plugged):
    with plugged("Headset"):
        yield


@pytest.fixture
def speak(sound_server, user):
    def play(samples):
        player = sound_server.play(samples)
        user.wait(lambda: player.poll() is not None)

    return play


def start(user):
    levels = []
    connection = user.window.dictation.level.connect(levels.append)
    user.press("F12", settle=False)
    user.wait(lambda: levels)
    user.window.dictation.disconnect(connection)


def files_in(folder):
    return [
        path for path in folder.rglob("*") if path.is_file() and "speech-model" not in path.parts
    ]


@pytest.mark.usefixtures("headset")
def test_a_letter_is_dictated_while_typing_goes_on(user, speak, sound_server, home):
    toolbar = user.window.toolbar
    user.type("Hello, ")
    start(user)
    assert toolbar.buttons["dictate"].isChecked() and toolbar.meter.isVisible()
    sound_server.play(spoken("Please send the report on Monday."))
    user.wait(lambda: toolbar.meter.lit > 2)
    user.wait(lambda: "Monday" in user.text)
    assert user.text == "Hello, please send the report on Monday."
    user.type(" OK.", settle=False)
    speak(with_pauses("New paragraph.", "I will be late.", "Scratch that.", THANKS))
    user.press("F12")
    assert user.text == f"Hello, please send the report on Monday. OK.\n\n{THANKS}"
    assert not toolbar.buttons["dictate"].isChecked() and not toolbar.meter.isVisible()
    user.press("Ctrl+Z")
    assert user.text.endswith("OK.\n\n")
    assert sum(path.stat().st_size for path in files_in(home)) < 200_000  # No sound is on disk.


@pytest.mark.usefixtures("headset")
def test_noise_and_a_replay_write_nothing(user, speak):
    start(user)
    speak(spoken(THANKS))
    user.wait(lambda: user.text)
    user.press("Shift+F12", settle=False)
    user.wait(lambda: user.window.toolbar.meter.lit > 2)
    speak(noise(3))
    user.press("F12")
    assert user.text == THANKS


@pytest.mark.usefixtures("headset")
def test_a_quick_stop_and_start_loses_nothing(user, speak):
    start(user)
    speak(spoken("Good morning."))
    user.press("F12", settle=False)
    start(user)
    speak(with_pauses(THANKS, pause=0))
    user.press("F12")
    assert letters_of(user.text) == "good morning thank you very much"


@pytest.mark.usefixtures("headset")
@pytest.mark.parametrize("default", ["Desk", pytest.param("Headset", marks=UNREPORTED)])
def test_an_unplugged_microphone_is_named_and_its_words_are_written(
    user, speak, plugged, sound_server, default
):
    with plugged("Desk"):
        sound_server.control("set-default-source", default)
        user.set(microphone="Desk")
        start(user)
        speak(spoken(THANKS))
    speak(silence(1))
    user.window.dictation.stop()
    user.settle()
    assert user.text == THANKS and "disconnected" in user.notices
    start(user)
    assert "Headset is in use" in user.notices


def test_with_no_microphone_there_is_a_message(user, monkeypatch):
    # Qt goes on listing the last microphone that an earlier test unplugged.
    monkeypatch.setattr(QMediaDevices, "defaultAudioInput", staticmethod(QAudioDevice))
    user.press("F12")
    assert "No microphone was found" in user.notices and not user.window.dictation.is_on()


@pytest.mark.skipif(QT_VERSION < (6, 10), reason="older Qt waits for ever on a missing source")
def test_a_microphone_that_is_listed_but_gone_is_named(user, plugged):
    with plugged("Gone"):
        pass
    user.press("F12")
    assert "onnect" in user.notices and not user.window.dictation.is_on()


@pytest.mark.usefixtures("headset")
def test_a_refused_microphone_is_named(user, monkeypatch):
    monkeypatch.setattr(QAudioSource, "start", lambda _: None)
    user.press("F12")
    assert "could not be opened" in user.notices
    assert not user.window.toolbar.buttons["dictate"].isChecked()


@pytest.mark.usefixtures("headset")
def test_a_muted_microphone_is_named(user, sound_server):
    sound_server.control("set-source-mute", "Headset", "1")
    start(user)
    user.wait(lambda: "muted" in user.notices)


@pytest.mark.usefixtures("headset")
def test_a_damaged_model_stops_the_microphone(user):
    (SPEECH_MODEL.folder / "pieces.json").unlink()
    user.press("F12")
    assert "speech model is damaged" in user.notices and not user.window.dictation.is_on()


@pytest.mark.usefixtures("headset")
def test_words_stay_with_the_tab_that_they_were_said_in(user, speak):
    first = user.editor
    start(user)
    speak(spoken(THANKS))
    user.press("Ctrl+N")
    assert (first.text(), user.text, user.window.dictation.is_on()) == (THANKS, "", False)


@pytest.mark.usefixtures("headset")
def test_closing_the_window_waits_for_the_last_words(user, speak):
    start(user)
    speak(spoken(THANKS))

    def close():
        user.window.close()
        user.wait(lambda: user.asked)

    user.answering("Cancel", close)
    assert user.text == THANKS and user.window.isVisible()


@pytest.mark.usefixtures("headset")
def test_reading_aloud_stops_the_microphone(user):
    user.type(THANKS)
    start(user)
    user.press("Ctrl+Shift+R")
    assert not user.window.dictation.is_on()
