import json
import subprocess
import sys

import pytest

NOTE = "Café: take it with watter.\r\nThank you four your help.\r\n"


def test_suggest(cli):
    assert cli("suggest", "Thank you very mu").out.split()[0] == "much"
    found = json.loads(cli("suggest", "-", "--json", "-n", 3, stdin=b"Thank you very mu\r\n").out)
    assert len(found) == 3 and found[0]["text"] == "much" and found[0]["probability"] > 0.9
    assert (
        'after "thank you very", backed off 0' in cli("suggest", "Thank you very ", "--explain").out
    )


def test_suggest_answers_line_by_line():
    command = [sys.executable, "-m", "oracle_desktop", "suggest", "--lines"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for line, first in [("Thank ", "you"), ("Please let me k", "know")]:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline().split("\t")[0] == first


def test_a_suggestion_loads_nothing_heavy_and_writes_nothing(home):
    code = "import sys, oracle_desktop.cli as c; c.main(['suggest', 'a']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PySide6", "sqlite_utils", "onnxruntime", "rapidfuzz", "httpx2"} & set(loaded)
    assert not home.exists()


def test_clean_a_pipe(cli):
    assert cli("clean", stdin=NOTE.encode("utf-16")).out == NOTE.replace("watter", "water")
    diff = cli("clean", "--diff", stdin=NOTE.encode()).out
    assert "+Café: take it with water." in diff and "? line 2: four -> for" in diff
    found = json.loads(cli("clean", "--json", stdin=NOTE.encode()).out)["corrections"]
    assert [(c["original"], c["applied"]) for c in found] == [("watter", True), ("four", False)]


def test_clean_overwrites_its_input_only_when_asked(cli, tmp_path):
    path = tmp_path / "my note é.txt"
    path.write_bytes(original := NOTE.encode("cp1252"))
    assert cli("clean", path).returncode == 0
    assert "--in-place" in cli("clean", path, "-o", path).err
    assert path.read_bytes() == original
    cli("clean", path, "--in-place")
    assert path.read_bytes() == original.replace(b"watter", b"water")


def test_clean_writes_plain_text_from_subtitles(cli):
    srt = b"1\n00:00:01,000 --> 00:00:02,000\ntake it with watter\n"
    assert cli("clean", "--plain", stdin=srt).out == "take it with water"


def test_check(cli):
    found = json.loads(cli("check", "asdkjh", "-", "--json", stdin=b"Wanjiru\n").out)
    assert [(item["word"], item["gibberish"]) for item in found] == [
        ("asdkjh", True),
        ("Wanjiru", False),
    ]


def test_learn_and_forget_in_a_named_profile(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Take Zolbrexa daily. Stop Zolbrexa now.")
    (tmp_path / "b.png").touch()
    done = cli("learn", tmp_path, "--profile", "clinic")
    assert "Learned 6" in done.out and "b.png" in done.err
    assert "Zolbrexa" in cli("suggest", "Zolb", "--profile", "clinic").out
    assert "Zolbrexa" not in cli("suggest", "Zolb").out
    cli("forget", "Zolbrexa", "--profile", "clinic")
    assert "Zolbrexa" not in cli("suggest", "Zolb", "--profile", "clinic").out


def test_measure(cli):
    text = b"Thank you very much for your help.\n\nPlease let me know if you have any questions.\n"
    report = json.loads(cli("measure", "-", "--json", stdin=text).out)
    assert report["words"] == 16 and report["savings"] > 0.6
    assert "Keystroke savings" in cli("measure", "-", stdin=text).out


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["clean", "gone.txt"], b"", "gone.txt"),
        (["clean"], b"\0\1\2", "not text"),
        (["clean"], b'{"text": ', "not valid JSON"),
        (["measure", "-"], b"123", "no words"),
        (["learn", "gone"], b"", "no such file"),
        (["forget", "!!"], b"", "not a word or a phrase"),
        (["suggest", "a", "-n", "0"], b"", "above 0"),
        (["suggest", "a", "--database", "gone"], b"", "missing"),
        (["suggest", "a", "--context-model"], b"", "not installed"),
    ],
)
def test_bad_input_gets_its_cause(cli, arguments, stdin, cause):
    done = cli(*arguments, stdin=stdin)
    assert done.returncode in (1, 2) and cause in done.err
