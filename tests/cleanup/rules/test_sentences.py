import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop import Cancelled, Oracle
from oracle_desktop.neural import models
from oracle_desktop.neural.punctuation import PUNCTUATION_MODEL, WEIGHTS
from oracle_desktop.text.corrections import apply
from tests.helpers import messy_text

HEARD = "thank you for your letter i will call you on monday can you send me the report"
MEANT = "Thank you for your letter. I will call you on Monday. Can you send me the report?"


def test_marks_and_capitals_are_restored(tidy):
    assert tidy(HEARD, sentences=True) == MEANT
    assert tidy(HEARD.upper(), sentences=True) == MEANT
    assert tidy(HEARD) == HEARD


def test_inner_capitals_come_from_the_vocabulary(tidy):
    assert tidy("john mckay lost his iphone", sentences=True) == "John McKay lost his iPhone."


def test_a_text_longer_than_a_window_is_restored_throughout(tidy):
    nouns = "report letter form bill list plan file photo map key note card".split()
    meant = " ".join(f"Can you send me the {noun}? I need it for the meeting." for noun in nouns)
    heard = meant.lower().replace("?", "").replace(".", "")
    restored = tidy(heard, sentences=True)
    assert restored.count("Can you") == len(nouns) and restored.endswith("meeting.")


@pytest.mark.parametrize(
    "text",
    [
        "thank you for your letter, i will call you on monday can you send me the report",
        "Agenda\n\nWe will meet on Monday.\n\nKind regards\nAnna",
        "# a heading\n\n- milk and eggs\n- bread",
        "```\nprint hello world and then stop\n```",
    ],
)
def test_only_prose_with_no_marks_is_touched(tidy, text):
    assert tidy(text, sentences=True) == text


def test_each_paragraph_is_judged_alone(tidy):
    assert tidy(f"it is here, so\n\n{HEARD}", sentences=True) == f"it is here, so\n\n{MEANT}"


def test_a_sentence_runs_on_over_short_lines(tidy):
    heard = "thank you for\nyour letter i will\ncall you on monday"
    assert tidy(heard, sentences=True) == "Thank you for\nyour letter. I will\ncall you on Monday."


@pytest.mark.parametrize(
    ("heard", "meant"), [("leter", "letter"), ("goverment statment", "government statement")]
)
def test_it_follows_the_other_changes_whether_applied_or_offered(oracle, heard, meant):
    text = f"um we got the {heard} it cost twenty five dollars"
    cleanup = oracle.clean(text, sentences=True, numbers=True, fillers=True)
    accepted = [replace(found, applied=True) for found in cleanup.corrections]
    assert apply(text, accepted) == f"We got the {meant}. It cost $25."


def test_it_can_be_cancelled_inside_a_paragraph(oracle):
    def stop(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        oracle.clean(f"{HEARD} " * 20, sentences=True, dictating=True, progress=stop)


def test_cleanup_goes_on_without_a_damaged_model(tmp_path, monkeypatch):
    folder = shutil.copytree(PUNCTUATION_MODEL.folder, tmp_path / PUNCTUATION_MODEL.name)
    (folder / WEIGHTS).write_bytes(b"")
    monkeypatch.setattr(models, "RESOURCES", tmp_path)
    with Oracle(tmp_path / "profile") as oracle:
        cleaned = oracle.clean("take it with watter period", sentences=True, punctuation=True)
        [notice] = oracle.take_notices()
    assert cleaned.text.startswith("take it with water") and "sentence model is damaged" in notice


def test_the_command_line_has_the_options_and_gives_reasons(cli):
    heard = b"it cost twenty dollars"
    cleaned = json.loads(cli("clean", "--sentences", "--numbers", "--json", stdin=heard).out)
    assert cleaned["text"] == "It cost $20."
    assert "A sum of money." in cleaned["corrections"][-1]["reason"]
    listed = cli("clean", "--diff", stdin=b"Send it to Anna, no wait, to Tom.").out
    assert "takes back" in listed


_SPOKEN = st.sampled_from(
    "um|Uh,|er|the the|comma|Period.|colon|new line|open quote|close quote,|close bracket|twenty|"
    "five|point|hundred and|a|half|percent|dollars|third of May|to|no wait,|sorry,|scratch that.|"
    "Thanks for watching|Anna|it|,|.|\n".split("|")
)


@given(st.lists(_SPOKEN, max_size=14).map(" ".join) | messy_text, st.booleans(), st.booleans())
def test_every_rule_keeps_what_lies_outside_its_corrections(oracle, text, sentences, dictating):
    options = dict.fromkeys(("punctuation", "capitals", "fillers", "numbers"), True)
    cleanup = oracle.clean(text, sentences=sentences, dictating=dictating, **options)
    rebuilt, reached = "", 0
    for found in cleanup.corrections:
        assert reached <= found.start <= found.end and found.reason
        assert text[found.start : found.end] == found.original
        new = found.alternatives[0] if found.applied else found.original
        rebuilt += text[reached : found.start] + new
        reached = found.end
    assert rebuilt + text[reached:] == cleanup.text
