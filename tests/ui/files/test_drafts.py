import errno
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from benchmarks import kills
from oracle_desktop.storage.documents import Encoding
from tests.formats.word_files import looks, report


def drafts(home):
    return list(home.glob("drafts/*/*.draft"))


def test_a_draft_comes_back_and_goes_once_saved(launch, home, tmp_path):
    path = tmp_path / "note.txt"
    path.write_bytes(old := "\ufeffa\r\nb".encode("utf-16-le"))
    first = launch(path)
    first.type("😀 ")
    first.press("Ctrl+N")
    first.type("Never saved")
    first.wait(lambda: len(drafts(home)) == 2)
    first.window.shut_down()
    assert path.read_bytes() == old

    second = launch()
    assert "Unsaved text is back in 2 tabs" in second.notices
    assert [document.text() for document in second.window.tabs.documents()] == [
        "😀 a\nb",
        "Never saved",
    ]
    second.answering("Don’t Save", "Ctrl+W")
    second.press("Ctrl+S")
    assert path.read_bytes() == "\ufeff😀 a\r\nb".encode("utf-16-le") and drafts(home) == []


def test_two_copies_leave_each_others_drafts_alone(launch, home):
    first = launch()
    first.type("mine")
    first.wait(lambda: drafts(home))
    second = launch()
    assert second.text == ""
    second.press("Ctrl+Q", settle=False)
    assert len(drafts(home)) == 1


def test_a_version_1_draft_opens_and_an_unreadable_one_is_kept(launch, home):
    folder = home / "drafts" / "earlier"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "v1.draft", folder)
    (folder / "odd.draft").write_text("{oops")
    user = launch()
    assert (user.text, user.editor.origin.encoding) == ("Dear Zoë,\nhello", Encoding("cp1252"))
    assert "odd.draft" in user.notices and (folder / "odd.draft").exists()


def crash(user):
    """End a window as a kill would: its drafts stay as they are."""
    user.window.tabs.write_drafts = lambda: True
    user.window.shut_down()


def test_every_draft_can_be_written_at_once(launch):
    first = launch()
    first.type("One")
    first.press("Ctrl+N")
    first.type("Last words", settle=False)
    assert first.window.tabs.write_drafts()
    crash(first)
    assert [page.text() for page in launch().window.tabs.documents()] == ["One", "Last words"]


def test_text_that_was_discarded_gets_no_draft(user, home):
    user.type("Unwanted")
    user.answering("Don’t Save", "Ctrl+Q")
    assert user.window.tabs.write_drafts() and drafts(home) == []


def test_a_draft_that_fails_is_reported_and_tried_again(user, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        user.type("Words")
        user.wait(lambda: "Could not write a draft" in user.notices)
        assert "No space left" in user.notices and not user.window.tabs.write_drafts()
    user.wait(lambda: drafts(home))


def test_a_draft_in_a_read_only_home_is_shown_and_kept(launch, home, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EROFS, "Read-only file system")

    first = launch()
    first.type("Words")
    first.window.shut_down()
    for owner, name in [(FileLock, "acquire"), (Path, "replace"), (Path, "rmdir")]:
        monkeypatch.setattr(owner, name, refuse)
    assert launch().text == "Words" and len(drafts(home)) == 1


def test_the_draft_of_a_word_file_keeps_its_formatting_though_the_file_is_gone(launch, tmp_path):
    path = tmp_path / "report.docx"
    path.write_bytes(old := report())
    first = launch(path)
    first.type("Our ")
    first.window.shut_down()
    path.unlink()
    launch().answering("Save Here", "Ctrl+S")
    assert looks(path.read_bytes()) == looks(old) | {"Our": looks(old)["Clinic"]}


def test_a_draft_with_a_very_long_word_comes_back_and_so_does_its_file(launch, tmp_path):
    first = launch()
    for _ in range(2):
        first.paste("X" * 108_000)
    first.window.shut_down()
    second = launch()
    second.save_as(tmp_path / "long.txt")
    second.window.shut_down()
    assert launch().text == "X" * 216_000


@pytest.mark.parametrize(
    ("kind", "save_every", "life"),
    [*((kind, 1, 0.4) for kind in kills.KINDS), ("plain.txt", kills.NEVER, 3)],
)
def test_a_kill_harms_no_file_and_loses_only_the_last_moments(tmp_path, kind, save_every, life):
    outcome = kills.kill_once(tmp_path, kind, save_every, life)
    assert (outcome.harmed, outcome.litter) == (False, 0) and outcome.seconds_lost <= 2
