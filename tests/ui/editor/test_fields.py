import pytest
from PySide6.QtCore import QDate, QLocale

from oracle_desktop.ui.editor.marks import Kind

REPLY = "Dear {name}, order {number} is ready. Thanks, {name}."


@pytest.fixture
def reply(typist):
    typist.type("😀 re")
    typist.editor.write_snippet(REPLY, before=2)
    return typist


def test_tab_steps_through_fields_and_a_repeated_one_is_filled_once(reply):
    assert reply.marked == "😀 Dear «{name}», order {number} is ready. Thanks, {name}."
    reply.type("Ann Lee\t")
    assert reply.marked == "😀 Dear Ann Lee, order «{number}» is ready. Thanks, Ann Lee."
    reply.type("17")
    reply.press("Shift+Backtab")
    reply.type("Bob")
    reply.press("Backspace", "Tab", "Tab")
    assert reply.marked == "😀 Dear Bo, order 17 is ready. Thanks, Bo.‸"
    assert not reply.editor.claims_tab and not reply.editor.marks[Kind.FIELD]


def test_a_field_and_its_copy_are_undone_together(reply):
    reply.type("A")
    reply.press("Ctrl+Z")
    assert reply.editor.text() == f"😀 {REPLY}"
    reply.press("Ctrl+Shift+Z")
    assert reply.editor.text() == f"😀 {REPLY}".replace("{name}", "A")
    reply.press("Ctrl+Z", "Ctrl+Z")
    assert reply.editor.text() == "😀 re" and not reply.editor.fields.active


def test_typing_goes_on_in_a_field_after_undo(reply):
    reply.type("Ab")
    reply.press("Ctrl+Z")
    reply.editor.move_to(len("xx Dear A"))
    reply.type("l")
    assert reply.editor.text().count("Al") == 2


def test_pasted_and_suggested_words_are_copied_too(reply):
    reply.paste("Dr")
    reply.editor.write(" Lee ", typed=True)
    assert reply.editor.text().endswith("Thanks, Dr Lee.")


def test_a_copy_that_the_user_changed_is_kept(reply):
    reply.type("Ann")
    reply.press("End", "Left")
    reply.type("ie")
    reply.press("Shift+Backtab")
    reply.type("Dr Lee")
    assert reply.editor.text() == "😀 Dear Dr Lee, order {number} is ready. Thanks, Annie."


def test_fields_that_touch_stay_apart(typist):
    typist.editor.write_snippet("{dose}{unit}, again {dose}{unit}")
    typist.type("50\tmg")
    assert typist.marked == "50mg‸, again 50mg"
    typist.press("Shift+Backtab")
    typist.type("7\t")
    assert typist.marked == "7«mg», again 7mg"


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Home"])
def test_leaving_gives_tab_back_and_keeps_the_text(reply, key):
    assert reply.editor.claims_tab
    reply.press(key)
    assert not reply.editor.claims_tab and reply.editor.text() == f"😀 {REPLY}"


@pytest.mark.parametrize(
    ("country", "written"), [("en_US", "May 4, 2031"), ("en_GB", "4 May 2031")]
)
def test_the_date_is_todays_in_the_order_of_the_country(typist, monkeypatch, country, written):
    monkeypatch.setattr(QDate, "currentDate", lambda: QDate(2031, 5, 4))
    usual = QLocale()
    QLocale.setDefault(QLocale(country))
    typist.editor.write_snippet("Seen {date}.")
    QLocale.setDefault(usual)
    assert typist.marked == f"Seen {written}.‸" and not typist.editor.fields.active


@pytest.mark.parametrize("key", ["Backspace", "Del"])
def test_erasing_in_a_field_is_one_undo_step_with_its_copy(reply, key):
    reply.type("Ann")
    reply.press("Left", key)
    assert reply.editor.text().endswith("Thanks, An.")
    reply.press("Ctrl+Z")
    assert reply.editor.text() == f"😀 {REPLY}".replace("{name}", "Ann")


@pytest.mark.parametrize("top", range(4, 10))
def test_typing_over_several_lines_of_a_field_while_scrolled(typist, top):
    typist.editor.resize(356, 237)
    typist.editor.write_snippet("line\n" * 3 + "Dear {name}, {name}" + "\nline" * 20)
    typist.paste("a\nb\nc\nd\ne\nf")
    typist.press("Shift+Backtab")
    typist.editor.verticalScrollBar().setValue(top)
    typist.type("i")
    assert "Dear i‸, i\n" in typist.marked


def test_a_stored_snippet_is_taken_and_filled_in_the_window(user):
    user.window.engine.change_profile(lambda oracle: oracle.profile.set_snippet("rdy", REPLY))
    user.settle()
    user.type("Rdy")
    user.press("Alt+1")
    user.type("Mr John")
    user.take("Johnson")
    user.type("\t4.5,b\t")
    assert user.text == "Dear Mr Johnson, order 4.5, b is ready. Thanks, Mr Johnson. "
    user.type("Thank yo")
    user.press("Tab")
    assert user.text.endswith("Johnson. Thank you ")
