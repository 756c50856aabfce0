"""Recordings opened in the real window, on the real model."""

import numpy as np
import pytest

from oracle_desktop.neural.speech.description import SPEECH_MODEL
from tests.models import link_model
from tests.speech.voices import silence, spoken, with_pauses, write_wav

FIRST, SECOND = "Please send the report on Monday.", "Thank you very much."


@pytest.fixture
def talk(tmp_path):
    return write_wav(tmp_path / "talk.wav", with_pauses(FIRST, SECOND, pause=3))


@pytest.fixture
def endless(tmp_path):
    return write_wav(tmp_path / "long.wav", np.tile(with_pauses(FIRST, pause=2), 100))


def open_all(user, *paths):
    user.window.tabs.open_all(paths)
    user.settle()


def pages(user):
    return [page.text() for page in user.window.tabs.documents() if page.text()]


@pytest.mark.usefixtures("with_speech_model")
class TestWithTheModel:
    def test_each_recording_gets_a_tab_of_unsaved_text(self, user, talk, tmp_path):
        open_all(user, talk, write_wav(tmp_path / "b.wav", spoken(SECOND)))
        assert pages(user) == [f"{FIRST}\n\n{SECOND}", SECOND]
        assert user.editor.origin.path is None and user.editor.modified

    def test_cancel_keeps_the_text_so_far(self, user, endless):
        user.window.tabs.open_all([endless])
        user.wait(lambda: user.text)
        user.press("Ctrl+Shift+N")
        assert 0 < user.text.count("Monday") < 100

    def test_closing_its_tab_stops_the_work_and_the_next_begins(self, user, endless, talk):
        user.window.tabs.open_all([endless, talk])
        user.window.tabs.close_document(user.window.tabs.documents()[-2])
        user.settle()
        assert pages(user) == [f"{FIRST}\n\n{SECOND}"]

    def test_a_damaged_or_silent_recording_is_named_and_leaves_no_tab(self, user, tmp_path):
        (tmp_path / "bad.mp3").write_text("no sound")
        open_all(user, tmp_path / "bad.mp3", write_wav(tmp_path / "quiet.wav", silence(2)))
        assert (
            "bad.mp3 is damaged" in user.notices and "No speech was heard in quiet" in user.notices
        )
        assert user.window.tabs.count() == 1

    def test_the_model_can_be_removed_while_it_is_at_work(self, user, endless):
        user.window.tabs.open_all([endless])
        user.wait(lambda: user.text)
        user.window.dictation.offer.remove()
        user.settle()
        assert not SPEECH_MODEL.is_installed() and 0 < user.text.count("Monday") < 100


def test_a_recording_waits_for_the_model(user, talk, speech_home, home):
    open_all(user, talk)
    link_model(SPEECH_MODEL, speech_home, home)
    user.press("Ctrl+Shift+Y")
    assert pages(user) == [f"{FIRST}\n\n{SECOND}"]
