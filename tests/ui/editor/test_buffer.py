from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressBar

from oracle_desktop.storage import documents
from oracle_desktop.ui.common import busy
from oracle_desktop.ui.editor import buffer
from oracle_desktop.ui.editor.mirror import Mirror, units


def longest_part(editor):
    document = editor.document()
    return max(document.findBlockByNumber(n).length() for n in range(document.blockCount()))


def test_a_long_edit_paints_its_progress_and_handles_no_event(typist, monkeypatch):
    editor, happened = typist.editor, []
    monkeypatch.setattr(busy, "_PAUSE", 0)

    class WatchedBar(QProgressBar):
        def paintEvent(self, event):
            happened.append(self.value())

    monkeypatch.setattr(busy, "QProgressBar", WatchedBar)
    typist.load("ab\n" * 3000)
    monkeypatch.setattr(buffer, "_WORK_PER_REPORT", 50_000)
    happened.clear()
    QTimer.singleShot(0, lambda: happened.append("timer"))
    editor.replace([(place, place + 1, "x") for place in range(0, 9000, 3)])
    assert "timer" not in happened and len(set(happened)) > 3
    QApplication.processEvents()
    assert "timer" in happened and editor.text() == "xb\n" * 3000
    typist.press("Ctrl+Z")
    assert editor.text() == "ab\n" * 3000


@pytest.mark.parametrize("run", ["x" * 108_000, "字" * 20_000, "😀" * 7_000], ids="xCE")
def test_a_run_with_no_space_is_held_whole_and_loads_again(typist, run):
    editor = typist.editor
    typist.paste(run)
    typist.paste(run)
    assert editor.text() == 2 * run and not typist.refusals
    editor.load(editor.text())
    assert editor.text() == 2 * run and longest_part(editor) <= 10_001


def test_the_letter_at_which_a_run_is_parted_is_painted(typist):
    typist.editor.resize(700, 900)
    pictures = []
    for letter in "WM":
        typist.load("i" * 1000 + letter + "i" * 4500)
        assert typist.editor.document().firstBlock().text() == "i" * 1000
        pictures.append(typist.picture())
    assert pictures[0] != pictures[1]


def test_a_paragraph_that_edits_make_long_is_parted_again(typist):
    text = "word " * 20_000
    typist.load(text)
    typist.editor.replace([(place, place + 1, "") for place in range(4, len(text), 5)])
    assert typist.editor.text() == "word" * 20_000 and longest_part(typist.editor) <= 10_001
    typist.press("Ctrl+Z")
    assert typist.editor.text() == text and typist.editor.mirror.words == 20_000


def test_nothing_takes_the_text_past_what_can_be_opened(typist, monkeypatch):
    monkeypatch.setattr(buffer, "check_size", partial(documents.check_size, limit=6))
    typist.paste("12\x0034")
    typist.paste("567")
    typist.type("567\n")
    assert typist.marked == "123456‸" and len(typist.refusals) == 3
    typist.press("Backspace", "Shift+Left")
    typist.type("ab")
    assert typist.marked == "1234ab‸"


TEXT = st.text("ab \n\t\xa0\u2003\u2029\r\x1e\ufeff😀", max_size=12)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 5), TEXT), max_size=6))
def test_the_mirror_and_its_word_count_follow_any_edits(changes):
    mirror, text = Mirror(), ""
    for start, length, new in changes:
        head, gone = text[:start], text[start : start + length]
        mirror.splice(units(head), units(gone), new, typed=False)
        text = head + new + text[start + length :]
        assert mirror.text() == text and mirror.words == len(text.split())
