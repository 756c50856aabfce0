import lzma
import random
from contextlib import closing

import pytest

from builder.ngrams.build import build
from oracle_desktop import Oracle
from oracle_desktop.predict import backoff
from oracle_desktop.predict.ngrams.store import NgramStore
from tests.helpers import words

LINES = (
    ["we feed the cat"] * 12
    + ["we feed the dog"] * 4
    + ["they saw the bird"] * 24
    + ["bread comes from Paris"] * 5
    + ["we recieve post"] * 3
    + ["we receive post"] * 20
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my text #1")
    (folder / "notes").mkdir()
    (folder / "notes" / "a.TXT").write_text("\r\n".join(LINES[::2]), "utf-16")
    (folder / "b.txt.xz").write_bytes(lzma.compress("\n\n".join(LINES[1::2]).encode()))
    (folder / "empty.txt").touch()
    (folder / "SOURCES.tsv").write_text("file\tcredit\tlicence\nb.txt\tAda\tCC0\n")
    build(folder, folder / "model.sqlite")
    return folder


@pytest.fixture
def small(corpus, tmp_path):
    with Oracle(tmp_path, database=corpus / "model.sqlite") as oracle:
        yield oracle


def test_it_predicts_cases_and_credits_its_corpus(small):
    assert words(small, "we feed the ")[:2] == ["cat", "dog"]
    assert words(small, "par") == ["Paris"]
    assert "recieve" not in words(small, "we rec")
    assert "b: Ada. CC0" in small.credits


def test_cleanup_still_works_beside_another_database(small):
    assert small.clean("take it with watter").text == "take it with water"


def test_longest_match_keeps_to_the_longest_history_that_has_matches(small):
    found = small.suggest("we feed the ", method="longest-match")
    assert {s.text: s.probability for s in found} == pytest.approx({"cat": 0.75, "dog": 0.25}, 0.1)
    assert words(small, "we feed the b", method="longest-match") == ["bird"]


def test_stupid_backoff_pays_for_each_order_dropped(small):
    found = {s.text: s.probability for s in small.suggest("we feed the ", method="stupid-backoff")}
    assert found["bird"] / found["cat"] == pytest.approx(0.4**2 * (24 / 40) / (12 / 16), 0.12)


def test_kneser_ney_sums_to_one_and_counts_histories_not_uses(corpus):
    with closing(NgramStore(corpus / "model.sqlite")) as store:
        ids = store.vocabulary.ids
        for history in (["we", "feed", "the"], ["post", "cat", "we"], ["<p>"]):
            rows = store.rows([ids[word] for word in history])
            forecast = backoff.kneser_ney(store.unigram, rows, len(ids))
            assert forecast.scores.sum() == pytest.approx(1, 0.04)
        assert store.unigram[ids["bird"]] == store.unigram[ids["dog"]] < store.unigram[ids["the"]]


def test_the_command_repeats_the_build_exactly(corpus, tmp_path, cli):
    done = cli(corpus, "--output", tmp_path / "again.sqlite", module="builder")
    assert "Counting" in done.err
    assert (tmp_path / "again.sqlite").read_bytes() == (corpus / "model.sqlite").read_bytes()


def test_weights_decide_between_sources(tmp_path):
    (tmp_path / "cats.txt").write_text("feed the cat\n" * 30)
    (tmp_path / "dogs.txt").write_text("feed the dog\n" * 10)
    (tmp_path / "weights.toml").write_text("cats = 0.1")
    build(tmp_path, tmp_path / "model.sqlite", tmp_path / "weights.toml")
    with Oracle(tmp_path, database=tmp_path / "model.sqlite") as oracle:
        assert words(oracle, "feed the ")[0] == "dog"


def test_pruning_meets_the_size(tmp_path, oracle):
    chance, vocabulary = random.Random(0), words(oracle, "the ", 300)
    (tmp_path / "a.txt").write_text(" ".join(chance.choices(vocabulary, k=40_000)))
    build(tmp_path, tmp_path / "model.sqlite", megabytes=0.3)
    assert 0.2e6 < (tmp_path / "model.sqlite").stat().st_size <= 0.32e6


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"", "no .txt"),
        ("a.txt", b"123", "no words"),
        ("a.txt.xz", b"oops", "a.txt.xz"),
        ("a.txt", b"\0\1", "not text"),
    ],
)
def test_bad_input_is_named_and_the_old_model_survives(tmp_path, cli, name, data, cause):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "model").write_text("old")
    done = cli(tmp_path, "-o", tmp_path / "model", module="builder")
    assert done.returncode == 1 and cause in done.err
    assert (tmp_path / "model").read_text() == "old"
