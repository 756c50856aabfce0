import pytest


def test_a_list_is_typed_nested_and_ended(typist):
    typist.type("😀\n1. one\ntwo\n\tinner\nagain\n\nthree\n\nDone")
    assert typist.marked == "😀\n1. one\n2. two\n   1. inner\n   2. again\n3. three\nDone‸"


def test_shift_tab_goes_out_and_shift_enter_makes_no_item(typist):
    typist.load("- a\n  - ‸b")
    typist.press("Shift+Backtab", "End", "Shift+Return")
    assert typist.marked == "- a\n- b\n‸"


@pytest.mark.parametrize("text", ["1. a‸\n2. b", "- a\n- ‸"])
def test_enter_is_one_undo_step(typist, text):
    typist.load(text)
    typist.press("Return")
    assert typist.editor.document().isModified()
    typist.press("Ctrl+Z")
    assert typist.editor.text() == text.replace("‸", "")


def test_enter_replaces_a_selection(typist):
    typist.load("- one‸")
    typist.press("Shift+Left", "Return")
    assert typist.marked == "- on\n‸"


def test_no_list_goes_on_in_fenced_code_however_far_above_it_opens(typist):
    typist.load("```\n" + "code\n" * 30_000 + "- flag‸")
    typist.type("\n```\n- item\n")
    assert typist.marked.endswith("- flag\n```\n- item\n- ‸")
    typist.editor.replace([(0, 3, "")])  # The closing fence now opens a block.
    typist.type("x\n")
    assert typist.marked.endswith("- x\n‸")


@pytest.mark.parametrize("suffix", [".srt", ".VTT"])
def test_a_dash_in_subtitles_is_a_speaker(typist, suffix):
    typist.editor.set_suffix(suffix)
    typist.type("- Hello.\n")
    assert typist.marked == "- Hello.\n‸"


def test_tab_is_claimed_only_where_it_nests(typist):
    for text, claimed in (("- a\n- ‸", True), ("- a\n- b‸", False), ("- ‸", False)):
        typist.load(text)
        assert typist.editor.claims_tab == claimed


def test_a_list_with_suggestions_and_automatic_keys(user):
    user.type("1. Thank yo")
    user.press("Tab", "Return", "Tab")
    user.type("Inner\n\nLast\n\nDone")
    assert user.text == "1. Thank you\n   1. Inner\n2. Last\nDone"
