import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from oracle_desktop import Oracle
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from tests.models import home_with, link_model

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
ROOT = Path(__file__).parent.parent
os.environ["PYTHONPATH"] = str(ROOT)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, request):
    """No test sees the settings, profile or drafts of whoever runs it.

    The program logs an unexpected exception and goes on, so a log fails the test.
    """
    folder = tmp_path_factory.mktemp("home") / "oracle"
    monkeypatch.setenv("ORACLE_DESKTOP_HOME", str(folder))
    yield folder
    log = folder / "errors.log"
    if log.exists() and not request.node.get_closest_marker("logs"):
        pytest.fail(log.read_text("utf-8"))


@pytest.fixture(scope="session")
def oracle(tmp_path_factory):
    """The real databases, with a profile that stays empty."""
    with Oracle(tmp_path_factory.mktemp("empty")) as shared:
        yield shared


@pytest.fixture
def learner(tmp_path):
    with Oracle(tmp_path / "profile") as fresh:
        yield fresh


@pytest.fixture
def cli():
    """Run the real command in a process of its own."""

    def run(*arguments, stdin=b"", module="oracle_desktop"):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=300)
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.err and "unexpected error" not in done.err
        return done

    return run


@pytest.fixture(scope="session")
def context_home(tmp_path_factory):
    """A home with the real context model."""
    return home_with(CONTEXT_MODEL, tmp_path_factory.mktemp("context"))


@pytest.fixture
def with_context_model(context_home, home):
    link_model(CONTEXT_MODEL, context_home, home)


@pytest.fixture(scope="session")
def speech_home(tmp_path_factory):
    """A home with the real speech model."""
    return home_with(SPEECH_MODEL, tmp_path_factory.mktemp("speech"))


@pytest.fixture
def with_speech_model(speech_home, home):
    link_model(SPEECH_MODEL, speech_home, home)
