import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from oracle_desktop import Oracle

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
def home(tmp_path_factory, monkeypatch):
    """No test sees the settings, profile or drafts of whoever runs it."""
    folder = tmp_path_factory.mktemp("home") / "oracle"
    monkeypatch.setenv("ORACLE_DESKTOP_HOME", str(folder))
    return folder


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
        assert "Traceback" not in done.err
        return done

    return run


@pytest.fixture(scope="session")
def context_home(tmp_path_factory):
    """A home with the real context model. The hub's cache keeps the download between runs."""
    from oracle_desktop.neural import files
    from oracle_desktop.neural.download import Unreachable

    folder = tmp_path_factory.mktemp("context")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORACLE_DESKTOP_HOME", str(folder))
        try:
            files.install()
        except Unreachable as error:
            pytest.skip(f"The model hub cannot be reached: {error}")
    return folder


@pytest.fixture
def with_context_model(context_home, home):
    (home / "context-model").mkdir(parents=True)
    for path in (context_home / "context-model").iterdir():
        os.link(path, home / "context-model" / path.name)
