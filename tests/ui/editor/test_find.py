import pytest
from PySide6.QtCore import QPoint

from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.editor.search import in_case_of


@pytest.fixture
def bar(user):
    return user.window.find_bar


def search(user, text, wanted, key="Ctrl+F"):
    user.editor.load(text)
    user.press(key)
    user.type(wanted)


def outcome(user):
    user.wait(lambda: user.window.find_bar.idle)
    return user.window.find_bar.outcome.text()


def marked(editor):
    return [mark.text for mark in editor.marks[Kind.MATCH]]


def test_matches_are_counted_marked_and_stepped_through(user, bar):
    search(user, "😀 Cat, cats and a cat.", "cat")
    assert outcome(user) == "1 of 3" and marked(user.editor) == ["Cat", "cat", "cat"]
    user.press("Return")
    assert outcome(user) == "2 of 3" and user.editor.selection() == (8, 11)
    user.press("Shift+Return", "Shift+Return")
    assert outcome(user) == "3 of 3"
    bar.whole_words.click()
    assert outcome(user) == "2 of 2"
    bar.match_case.click()
    assert outcome(user) == "1 of 1" and marked(user.editor) == ["cat"]
    user.type("z")
    assert outcome(user) == "Not found" and marked(user.editor) == []
    user.press("Backspace", "Esc")
    assert marked(user.editor) == [] and user.editor.hasFocus()


def test_the_count_follows_edits_and_tabs(user, bar):
    search(user, "one one ", "one")
    first = user.editor
    first.move_to(0)
    first.write("one ")
    assert outcome(user) == "3 found" and len(marked(first)) == 3
    user.press("Ctrl+N")
    assert outcome(user) == "Not found" and marked(first) == []
    user.press("Ctrl+W")
    assert outcome(user) == "3 found"


def test_a_long_text_is_searched_between_events_and_marked_only_on_screen(user, bar):
    search(user, "hay\n" * 150_000 + "needle aaa", "n")
    assert outcome(user) == "1 of 1" and user.editor.selection()[0] == 600_000
    bar.wanted.setText("hay")
    assert bar.outcome.text() == "Counting…"
    assert outcome(user) == "1 of 150,000" and 0 < len(marked(user.editor)) < 100
    user.editor.verticalScrollBar().setValue(70_000)
    user.wait(lambda: user.editor.marks.at(Kind.MATCH, 280_010))


def test_find_next_shows_the_bar_only_to_say_that_there_is_no_match(user, bar):
    search(user, "one", "one")
    user.press("Esc", "Ctrl+G")
    assert bar.isHidden()
    user.type("x")
    user.press("Ctrl+G")
    assert bar.isVisible() and outcome(user) == "Not found"


def test_replace_keeps_case_and_replace_all_is_one_undo_step(user, bar):
    text = "Colour, COLOUR, colour and Colours"
    search(user, text, "colour", "Ctrl+R")
    user.press("Tab")
    user.type("hue")
    user.press("Return")
    assert user.text.startswith("hue, COLOUR") and outcome(user) == "1 of 3"
    user.press("Tab", "Tab", "Tab", "Space", "Shift+Backtab", "Return")
    assert user.text == "hue, HUE, hue and Hues" and outcome(user) == "Replaced 3"
    user.editor.undo()
    assert user.text == "hue, COLOUR, colour and Colours" and outcome(user) == "3 found"


def test_matches_across_strides_are_replaced_once_each(user, bar):
    search(user, "b" + "a" * 45_000, "aa", "Ctrl+R")
    bar.replacement.setText("c")
    bar.replace_all()
    assert user.text == "b" + "c" * 22_500


@pytest.mark.parametrize(
    ("found", "replacement", "written"),
    [
        ("cat", "Dog", "dog"),
        ("Cat", "big dog", "Big dog"),
        ("CAT", "big dog", "BIG DOG"),
        ("Big Cat", "small dog’s bed", "Small Dog’s Bed"),
        ("A", "one", "One"),
        ("Phone", "iPhone", "iPhone"),
        ("we", "the NHS and I", "the NHS and I"),
        ("42", "Forty", "Forty"),
        ("Été", "“hiver”", "“Hiver”"),
    ],
)
def test_keeping_case(found, replacement, written):
    assert in_case_of(found, replacement) == written


def test_the_window_treats_a_file_by_its_name(launch, tmp_path):
    user = launch(tmp_path / "talk.srt")
    user.type("- One\n")
    assert user.text == "- One\n"
    user.save_as(tmp_path / "talk.md")
    user.type("- Two\n")
    assert user.text.endswith("- Two\n- ")
    assert user.editor.document().firstBlock().layout().formats()


def test_the_bar_fits_a_small_window_beside_a_panel(user, bar):
    user.window.resize(800, 600)
    user.press("Ctrl+R")
    beside = bar.match_case.mapTo(bar, QPoint()).y()
    user.window.review.show()
    user.window.review.setMinimumWidth(330)
    user.wait(lambda: bar.match_case.mapTo(bar, QPoint()).y() > beside)
    assert user.window.width() == 800 and bar.wanted.width() > 100
