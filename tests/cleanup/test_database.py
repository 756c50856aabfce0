"""A cleanup database is used only with the features and the n-gram table that it was made for."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from builder.bundle import amending, put_arrays
from oracle_desktop import Oracle, OracleError
from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.cleanup.network import Network
from oracle_desktop.cleanup.ranking.features import UNNAMED_FEATURES
from oracle_desktop.cleanup.ranking.ranker import CONTEXT_FEATURES
from oracle_desktop.storage.bundle import Bundle


@pytest.fixture
def altered(tmp_path, monkeypatch):
    """Have `Oracle` use a copy of the database, after running some SQL on it."""
    path = tmp_path / "cleanup.sqlite"
    shutil.copyfile(CLEANUP_DATABASE, path)
    monkeypatch.setattr("oracle_desktop.oracle.CLEANUP_DATABASE", path)

    def alter(script):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return path

    return alter


def test_the_bundled_rankers_name_every_feature():
    with closing(Bundle(CLEANUP_DATABASE, "cleanup")) as bundle:
        assert tuple(bundle.meta["rescorer.features"].split()) == CONTEXT_FEATURES


@pytest.mark.parametrize(
    ("row", "value", "message"),
    [
        ("ranker.features", "replace(value, 'ngram_gain', 'other_gain')", "trained on features"),
        ("rescorer.features", "replace(value, 'ngram_gain ', '')", "trained on features"),
        ("gibberish.features", "replace(value, 'vowel', 'letter')", "trained on features"),
        ("ngrams", "'12345678'", "another n-gram table"),
    ],
)
def test_a_mismatch_is_refused(altered, row, value, message):
    altered(f"UPDATE meta SET value = {value} WHERE name = '{row}'")
    with Oracle() as oracle, pytest.raises(OracleError, match=message):
        oracle.clean("take it with watter")


def test_weights_follow_their_names(altered):
    path = altered("UPDATE meta SET value = 'b a' WHERE name = 'ranker.features'")
    with amending(path) as database:
        put_arrays(database, {"ranker.0": np.array([[10.0], [1.0], [0.5]])})
    with closing(Bundle(path, "cleanup")) as bundle:
        network = Network.load_for(bundle, "ranker", ["a", "new", "b"], unnamed=[])
    assert network.logits(np.array([[2, 99, 3]])) == [32.5]


def test_a_database_of_the_first_release_still_works(altered):
    """That has no names, checksum or Zipf values, and networks of 40 and 45 inputs."""
    path = altered(
        "DELETE FROM meta WHERE name NOT IN ('kind', 'format');"
        "DELETE FROM arrays WHERE name = 'lexicon.zipf'"
    )
    ranker = np.zeros((40 + 1, 1))
    ranker[[0, 8, -1], 0] = -1, 1, 8  # By letter cost and n-gram gain, then the bias.
    with amending(path) as database:
        put_arrays(database, {"ranker.0": ranker, "rescorer.0": np.zeros((45 + 1, 1))})
    assert (UNNAMED_FEATURES[0], UNNAMED_FEATURES[8]) == ("letter_cost", "ngram_gain")
    with Oracle() as oracle:
        found = {
            fix.original: fix.alternatives[0] for fix in oracle.clean("the goverment").corrections
        }
    assert found["goverment"] == "government"
