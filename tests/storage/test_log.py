"""The log says where something broke, and never what the user wrote."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from oracle_desktop import Oracle, OracleError
from oracle_desktop.cli import main
from oracle_desktop.storage import log
from oracle_desktop.storage.bundle import database_uri

pytestmark = pytest.mark.logs


def fault(text):
    try:
        try:
            {}[text]
        except KeyError as error:
            error.add_note(text)
            raise ValueError(f"cannot read {text}") from error
    except ValueError as error:
        return error


def test_the_log_has_the_stack_and_the_causes_but_no_message():
    message = log.explain("Cleanup", fault("Zolbrexa"))
    entry = log.log_path().read_text()
    assert all(part in entry for part in ("Cleanup", "ValueError", "KeyError", "in fault"))
    assert "Zolbrexa" not in entry + message
    assert "ValueError" in message and str(log.log_path()) in message


def test_an_error_written_for_the_user_is_shown_and_not_logged():
    assert log.explain("Saving", OracleError("The disk is full.")) == "The disk is full."
    assert not log.log_path().exists()


def test_the_log_stays_small(home):
    for _ in range(1500):
        log.record("A long name for an activity " * 20, fault(""))
    assert sum(path.stat().st_size for path in home.iterdir()) < 600_000


def test_the_user_is_told_even_if_the_log_cannot_be_written(home):
    home.parent.joinpath(home.name).write_text("a file, where the folder should be")
    assert "unexpected error" in log.explain("Cleanup", fault(""))


def test_a_command_that_breaks_says_so_in_one_line(monkeypatch, capsys):
    def broken(self, text, *_):
        raise fault(text)

    monkeypatch.setattr(Oracle, "suggest", broken)
    assert main(["suggest", "Zolbrexa"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "unexpected error" in line and "Zolbrexa" not in line + log.log_path().read_text()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\a b\c.db", "file:///C:/a%20b/c.db?"),
        (r"\\host\share\c.db", "file:////host/share/c.db?"),
    ],
)
def test_a_windows_path_gives_a_uri_with_no_host(path, uri):
    assert database_uri(PureWindowsPath(path), "") == uri


def test_odd_characters_in_a_path_reach_sqlite(tmp_path):
    path = tmp_path / "100% é #1&.db"
    with closing(sqlite3.connect(database_uri(path, "mode=rwc"), uri=True)) as connection:
        connection.execute("CREATE TABLE t (a)")
    assert path.exists()
