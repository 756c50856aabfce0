import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.speech.devices import SoundServer
from oracle_desktop.ui.voice import read_voices
from tests.ui.user import User


@pytest.fixture(scope="session", autouse=True)
def sound_server():
    """No test hears the real microphone. Qt connects only once, so this comes before them all."""
    with SoundServer() as server:
        yield server


@pytest.fixture(autouse=True)
def silent_voices(monkeypatch):
    """No test starts the desktop's speech engine. Qt's own for tests makes no sound."""
    monkeypatch.setattr(read_voices, "ENGINES", ("mock",))


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Open real windows, each with a `User` to drive it."""
    users = []

    def start(*paths):
        users.append(User(qtbot, monkeypatch, paths))
        return users[-1]

    yield start
    QApplication.clipboard().clear()
    for user in users:
        user.window.shut_down()
        user.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(launch):
    return launch()
