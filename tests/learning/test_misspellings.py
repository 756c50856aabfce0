import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oracle_desktop import Oracle
from tests.helpers import words

MISSES = "becuz frend sikology fizix enuf recieve tomoro speshul symotoms comming upto".split()
JARGON = "kubectl grafana sharding crampy cetraben novacart frontend zorblat".split()
NAMES = "Varnek Marek Frend Cathrine NovaCart Okonkwo QOF".split()


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    with Oracle(tmp_path_factory.mktemp("taught")) as oracle:
        for word in [*MISSES, *JARGON, "Wensday", "Febuary", *NAMES[:2], *NAMES[3:]] * 2:
            oracle.learn(f"We talked of {word} today.")
        oracle.learn(
            "Definately not. Definately not. Marek called. Zolbrexa helps. Zolbrexa helps."
        )
        yield oracle


@pytest.mark.parametrize("word", MISSES)
def test_a_near_miss_stays_flagged_however_often_it_is_typed(taught, word):
    assert taught.garbled(f"it is {word} now") == [(6, 6 + len(word))]
    assert word not in words(taught, f"We talked of {word[:-1]}") + taught.terms()
    assert word not in dict(taught.profile.words())


def test_a_capital_does_not_make_every_near_miss_a_name(taught):
    assert not {"Wensday", "Febuary", "Definately"} & set(taught.terms())
    assert "Zolbrexa" in taught.terms() and dict(taught.profile.words())["Marek"] == 3


@pytest.mark.parametrize("word", JARGON)
def test_jargon_is_learned(taught, word):
    assert taught.garbled(f"it is {word} now") == []
    assert word in map(str.lower, words(taught, f"We talked of {word[:-2]}"))


@pytest.mark.parametrize("name", NAMES)
def test_names_are_learned_even_near_a_known_word(learner, name):
    learner.learn(f"I met {name} today. Ask {name} again.")
    assert name in words(learner, f"I met {name[:-1]}")


def test_a_near_miss_that_was_added_is_learned_like_any_word(learner):
    learner.profile.add_word("becuz")
    learner.learn("just becuz")
    assert learner.garbled("just becuz") == [] and dict(learner.profile.words())["becuz"] == 1


def test_near_misses_in_an_old_profile_are_flagged_again_until_added(tmp_path):
    path = tmp_path / "profile.sqlite"
    shutil.copy(Path(__file__).parent.parent / "fixtures" / "profile-v1.sqlite", path)
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO words VALUES (NULL, ?, ?, 5, 5, 5, 0, 1)",
            [(word.lower(), word) for word in ("becuz", "frend", "kubectl", "Varnek")],
        )
    with Oracle(tmp_path) as oracle:
        assert oracle.garbled("becuz my frend likes kubectl") == [(0, 5), (9, 14)]
        assert "becuz" not in words(oracle, "just becu") and "Varnek" in oracle.terms()
        assert dict(oracle.profile.words())["becuz"] == 5
        oracle.profile.add_word("becuz")
        assert oracle.garbled("becuz my frend") == [(9, 14)]
        assert not oracle.profile.state().unchecked
