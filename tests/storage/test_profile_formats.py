import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oracle_desktop import Oracle
from oracle_desktop.storage import profiles
from tests.helpers import words

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "profile-v1.sqlite"
TABLES = {
    "words": "id, key, form, votes, uses, weight, added",
    **dict.fromkeys(["grams", "snippets", "corrections", "blocked"], "*"),
}


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return [
            database.execute(f"SELECT {columns} FROM {table}").fetchall()
            for table, columns in TABLES.items()
        ]


@pytest.mark.parametrize("exported", [False, True])
def test_a_version_1_profile_opens_whole(tmp_path, exported):
    folder, old = profiles.folder_of("old"), shutil.copy(VERSION_1, tmp_path)
    if exported:
        profiles.import_as("old", old)
    else:
        folder.mkdir(parents=True)
        shutil.copy(old, folder / "profile.sqlite")
    with Oracle(folder) as oracle:
        assert words(oracle, "We prescribed ")[0] == "Zolbrexa"
        assert words(oracle, "Dioral")[0] == "Dioralytex"
        assert words(oracle, "sig")[0] == "Kind regards,\nSam"
        assert "moist" not in words(oracle, "warm and mois")
        assert oracle.profile.corrections() == {"met foreman": "metformin"}
        assert contents(oracle.profile.path) == contents(old)
        oracle.profile.add_word("COVID-19")
        assert oracle.learn("some more words") == 3 and oracle.take_notices() == []
        assert oracle.profile.query("PRAGMA user_version") == [(2,)]
