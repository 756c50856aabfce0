import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from oracle_desktop import OracleError
from oracle_desktop.storage import saving

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
OLD, NEW = b"the old text, which is the longer", b"a new text"

# Saves, and dies at the given step: before the copy is renamed, or halfway through overwriting.
DYING = f"""
import os, sys
from pathlib import Path
from oracle_desktop.storage import saving

def half(target, data):
    with target.open("r+b") as file:
        file.write(data[:5])
    os._exit(9)

if sys.argv[2] == "rename":
    os.fsync = lambda _: os._exit(9)
saving._write_over = half
saving.save(Path(sys.argv[1]), {NEW!r})
"""


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note").write_bytes(OLD)
    return tmp_path / "note"


def die_while_saving(path, step):
    assert subprocess.run([sys.executable, "-c", DYING, path, step]).returncode == 9


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


@posix
def test_a_symbolic_link_and_the_permissions_are_kept(note, tmp_path, home):
    note.chmod(0o640)
    (tmp_path / "link").symlink_to(note)
    saving.save(tmp_path / "link", NEW)
    assert (note.read_bytes(), note.stat().st_mode & 0o777) == (NEW, 0o640)
    assert (tmp_path / "link").is_symlink()
    assert (files_in(tmp_path), files_in(home)) == (["link", "note"], [])


def test_a_hard_link_is_kept(note, tmp_path, home):
    os.link(note, tmp_path / "other")
    saving.save(note, NEW)
    assert (tmp_path / "other").read_bytes() == NEW and files_in(home) == []


def test_extended_attributes_are_kept(note):
    try:
        os.setxattr(note, "user.tag", b"red")
    except (AttributeError, OSError):
        pytest.skip("This system has no extended attributes that Python can set.")
    saving.save(note, NEW)
    assert os.getxattr(note, "user.tag") == b"red"


@posix
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_group_is_kept(note, monkeypatch, may_give_away):
    groups = {4321} if os.geteuid() == 0 else set(os.getgroups()) - {note.stat().st_gid}
    if not groups:
        pytest.skip("The user is in only one group.")
    os.chown(note, -1, group := groups.pop())

    def refuse(*_):
        raise PermissionError

    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    saving.save(note, NEW)
    assert (note.read_bytes(), note.stat().st_gid) == (NEW, group)


def test_a_save_changes_the_files_time(note):
    os.utime(note, (1, 1))
    saving.save(note, b"")
    assert note.stat().st_mtime > 1


@pytest.mark.parametrize("linked", [False, True])
def test_a_full_disk_leaves_the_file_as_it_was(note, tmp_path, monkeypatch, linked):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if linked:
        os.link(note, tmp_path / "other")
    before = files_in(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OracleError, match="No space left"):
        saving.save(note, NEW)
    assert (note.read_bytes(), files_in(tmp_path)) == (OLD, before)


def test_a_failed_copy_is_closed_before_it_is_removed_as_windows_needs(tmp_path, monkeypatch):
    import psutil

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def unlink(path, remove=Path.unlink):
        if str(path) in [file.path for file in psutil.Process().open_files()]:
            raise PermissionError(errno.EACCES, "It is in use")
        remove(path)

    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(Path, "unlink", unlink)
    with pytest.raises(OracleError, match="No space left"):
        saving.save(tmp_path / "new", NEW)
    assert files_in(tmp_path) == []


def test_saving_works_without_a_home(note, home):
    home.write_text("a file, where the folder should be")
    saving.save(note, NEW)
    assert note.read_bytes() == NEW


def test_the_copy_that_a_kill_leaves_is_gone_by_the_next_launch(tmp_path, home):
    die_while_saving(tmp_path / "new", "rename")
    assert len(files_in(tmp_path)) == 1
    saving.finish_interrupted_saves()
    assert files_in(tmp_path) == files_in(home) == []


@pytest.mark.parametrize("later", [None, b"a new version by someone else"])
def test_a_cut_off_overwrite_is_finished_unless_the_file_changed_since(note, tmp_path, home, later):
    os.link(note, tmp_path / "other")
    die_while_saving(note, "overwrite")
    assert note.read_bytes() not in (OLD, NEW)
    if later:
        note.write_bytes(later)
    saving.finish_interrupted_saves()
    assert (note.read_bytes(), files_in(home)) == (later or NEW, [])


def test_a_launch_leaves_a_save_that_is_under_way_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: saving.finish_interrupted_saves())
    saving.save(tmp_path / "new", NEW)
    assert (tmp_path / "new").read_bytes() == NEW
