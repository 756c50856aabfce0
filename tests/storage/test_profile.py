import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from oracle_desktop import Oracle, OracleError
from oracle_desktop.storage import profile_file, profiles
from oracle_desktop.storage.profile import Profile
from tests.helpers import stored_bytes, words

WRITER = """
import sys
from oracle_desktop import Oracle
oracle = Oracle(sys.argv[1])
for count in range(1, int(sys.argv[2]) + 1):
    oracle.learn("alpha bravo " * 500)
    print(count, flush=True)
"""


def writer(folder, times):
    command = [sys.executable, "-c", WRITER, str(folder), str(times)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_owner_can_read_it(learner):
    learner.learn("private words")
    folder = learner.profile.path.parent
    assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir()))


def test_several_programs_at_once(learner):
    writers = [writer(learner.profile.path.parent, 15) for _ in range(3)]
    while any(process.poll() is None for process in writers):
        assert learner.suggest("alpha ")
    assert [process.communicate()[0].split()[-1] for process in writers] == ["15"] * 3
    assert dict(learner.profile.words())["alpha"] == 3 * 15 * 500
    assert words(learner, "alpha ")[0] == "bravo" and learner.take_notices() == []


def test_a_kill_loses_at_most_the_write_under_way(learner):
    chance, kept = random.Random(0), 0
    for _ in range(4):
        process = writer(learner.profile.path.parent, 10**6)
        process.stdout.readline()
        time.sleep(chance.random() / 20)
        process.kill()
        finished = max(map(int, ["1", *process.stdout.read().split()]))
        process.communicate()
        uses = dict(learner.profile.words())
        assert uses["alpha"] == uses["bravo"] and (uses["alpha"] - kept) / 500 in (
            finished,
            finished + 1,
        )
        kept = uses["alpha"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 500, lambda data: data[:4096] + b"\xff" * (len(data) - 4096)]
)
def test_a_damaged_profile_is_set_aside(tmp_path, damage):
    with Oracle(tmp_path) as oracle:
        oracle.learn("some words")
    damaged = damage(oracle.profile.path.read_bytes())
    oracle.profile.path.write_bytes(damaged)
    with Oracle(tmp_path) as oracle:
        assert words(oracle, "Thank ")[0] == "you" and oracle.learn("new words") == 2
        [aside], [notice] = tmp_path.glob("profile.damaged-*.sqlite"), oracle.take_notices()
    assert aside.read_bytes() == damaged and aside.name in notice


def test_a_newer_profile_is_left_untouched(tmp_path):
    path = tmp_path / "profile.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    with Oracle(tmp_path) as oracle:
        assert words(oracle, "Thank ")[0] == "you" and "newer" in oracle.take_notices()[0]
        with pytest.raises(OracleError, match="newer"):
            oracle.learn("some words")
    assert path.read_bytes() == before


def test_export_and_import(tmp_path):
    with Oracle() as oracle:
        oracle.profile.add_word("Zolbrexa")
        profiles.export("default", tmp_path / "mine")
    profiles.import_as("clinic", tmp_path / "mine")
    with Oracle(profiles.folder_of("clinic")) as oracle:
        assert words(oracle, "Zolb")[0] == "Zolbrexa"
    (tmp_path / "junk").write_text("not a profile")
    for name, source, cause in [
        ("Clinic", "mine", "already"),
        ("x", "junk", "not an exported"),
        ("../x", "mine", "name"),
    ]:
        with pytest.raises(OracleError, match=cause):
            profiles.import_as(name, tmp_path / source)
    assert profiles.names() == ["default", "clinic"]


def test_reads_recover_after_a_passing_error_and_nothing_forgotten_returns(learner, monkeypatch):
    learner.profile.add_word("Dioralytex")
    learner.forget("Zolbrexa")
    learner.profile.close()
    connect = profile_file.connect

    def only_writes(path, *patience):
        if patience:
            raise profile_file.ProfileError("The disk is busy.")
        return connect(path)

    with monkeypatch.context() as patch:
        patch.setattr(profile_file, "connect", only_writes)
        assert "Dioralytex" not in words(learner, "Dioral")
        learner.learn("Take Zolbrexa. Stop Zolbrexa.")
        assert learner.take_notices() == ["The disk is busy."]
    assert words(learner, "Dioral")[0] == "Dioralytex"
    assert b"zolbrexa" not in stored_bytes(learner.profile.path.parent)


@pytest.mark.parametrize(
    "change",
    [
        lambda profile: profile.set_snippet("sig", "Regards \ud83d"),
        lambda profile: profile.set_snippet("\ud83d", "Regards"),
        lambda profile: profile.set_snippet("sig", " "),
        lambda profile: profile.set_correction("teh", "\udc00"),
        lambda profile: profile.remove_correction("\udc00"),
        lambda profile: profile.add_words(["fine", "<p>"]),
        lambda profile: profile.forget("..."),
    ],
)
def test_what_cannot_be_stored_is_refused_with_a_message(learner, change):
    with pytest.raises(OracleError):
        change(learner.profile)
    assert not learner.profile.path.exists()


def test_a_profile_is_renamed_and_deleted():
    profiles.create("work")
    profiles.create("clinic")
    with closing(Profile(profiles.folder_of("clinic"))) as profile:
        profile.add_word("Zolbrexa")
    with pytest.raises(OracleError, match="already"):
        profiles.rename("clinic", "Work")
    profiles.rename("clinic", "Clinic")
    profiles.rename("Clinic", "surgery")
    with closing(Profile(profiles.folder_of("surgery"))) as profile:
        assert profile.words() == [("Zolbrexa", 0)]
        profiles.delete("surgery")
        assert profile.words() == [] and profiles.names() == ["default", "work"]
