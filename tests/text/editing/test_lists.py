import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.text.editing import lists


def pressed(rule, marked, **options):
    """Return the text after a key, with "‸" at the caret as in `marked`."""
    text = marked.replace("‸", "")
    edits = rule(text, marked.index("‸"), **options)
    if edits is None:
        return None
    for place, (start, end, new) in reversed(list(enumerate(edits))):
        text = text[:start] + new + "‸" * (place == 0) + text[end:]
    return text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- milk‸", "- milk\n- ‸"),
        ("*   milk‸", "*   milk\n*   ‸"),
        ("•\tmilk‸", "•\tmilk\n•\t‸"),
        ("9. nine‸", "9. nine\n10. ‸"),
        ("01) one‸", "01) one\n02) ‸"),
        ("(a) one‸", "(a) one\n(b) ‸"),
        ("- [x] done‸", "- [x] done\n- [ ] ‸"),
        ("1. [ ] open‸", "1. [ ] open\n2. [ ] ‸"),
        ("- a\n  + b‸", "- a\n  + b\n  + ‸"),
        ("> - quoted‸", "> - quoted\n> - ‸"),
        ("- bread‸ butter", "- bread\n- ‸butter"),
        ("1. a\n1. b‸\n1. c", "1. a\n1. b\n1. ‸\n1. c"),
        ("1. a‸\n2. b\n   1. x\n3. c", "1. a\n2. ‸\n3. b\n   1. x\n4. c"),
        ("1. a‸\n2. b\n7. c", "1. a\n2. ‸\n3. b\n7. c"),
        ("1. a‸\nOther words\n2. b", "1. a\n2. ‸\nOther words\n2. b"),
    ],
)
def test_enter_begins_the_next_item(before, after):
    assert pressed(lists.enter, before) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- a\n- ‸", "- a\n‸"),
        ("- ‸", "‸"),
        ("- [ ] a\n- [ ] ‸", "- [ ] a\n‸"),
        ("1. a\n2. ‸\n3. b", "1. a\n‸\n2. b"),
        ("> - a\n> - ‸", "> - a\n> ‸"),
        ("1. a\n   - b\n   - ‸\n2. c", "1. a\n   - b\n2. ‸\n3. c"),
    ],
)
def test_enter_at_an_empty_item_goes_out_a_level(before, after):
    assert pressed(lists.enter, before) == after


@pytest.mark.parametrize(
    "line",
    [
        *("1999. What a year‸", "A. Smith‸", "-5 degrees‸", "3.5 mg‸", "-- ‸", "* * *‸"),
        *("**bold** words‸", "‸- milk", "-‸ milk", "42. ‸", "1. a\n42. ‸", "(- a‸", "‸"),
    ],
)
def test_what_is_no_item_is_left_to_the_usual_key(line):
    assert pressed(lists.enter, line) is None


def test_an_automatic_space_goes_with_enter():
    assert pressed(lists.enter, "- milk ‸", spaces=1) == "- milk\n- ‸"
    assert pressed(lists.enter, "- ‸milk", spaces=1) == "- \n- ‸milk"


@pytest.mark.parametrize(
    ("outer", "nested"),
    [
        ("- a\n- ‸", "- a\n  - ‸"),
        ("1. a\n2. ‸b\n3. c", "1. a\n   1. ‸b\n2. c"),
        ("1. a\n   a) x\n2. ‸", "1. a\n   a) x\n   b) ‸"),
        ("-\ta\n-\t[x] ‸b", "-\ta\n\t-\t[x] ‸b"),
    ],
)
def test_tab_nests_and_shift_tab_takes_it_back(outer, nested):
    assert pressed(lists.indent, outer) == nested
    assert pressed(lists.outdent, nested) == outer


def test_only_an_item_with_one_above_it_nests_and_only_from_its_start():
    assert pressed(lists.indent, "- ‸") is None
    assert pressed(lists.indent, "- a\n- b‸") is None
    assert pressed(lists.outdent, "- a\n- ‸") is None


PIECES = st.sampled_from(["- ", "1. ", "2. ", "a) ", "[ ] ", "  ", "\t", "> ", "\n", "\n", "Word"])


@given(st.lists(PIECES, max_size=14), st.lists(PIECES, max_size=14))
def test_no_key_loses_a_word(before, after):
    marked = "".join([*before, "‸", *after])
    for rule in (lists.enter, lists.indent, lists.outdent):
        assert (pressed(rule, marked) or marked).count("Word") == marked.count("Word")
