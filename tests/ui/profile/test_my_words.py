from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication

from oracle_desktop.storage import profiles
from oracle_desktop.storage.profile import Profile
from oracle_desktop.ui.profile.list_dialog import ListDialog
from tests.ui.profile.stored import learned


@pytest.fixture
def dialog(user):
    user.press("Ctrl+Shift+W")
    opened = QApplication.activeModalWidget()
    opened.activateWindow()
    user.wait(opened.isActiveWindow)
    return opened


def listed(user, page):
    user.settle()
    return [page.table.topLevelItem(row).text(0) for row in range(page.table.topLevelItemCount())]


def test_a_word_is_added_found_and_removed_by_keyboard(user, dialog):
    page = dialog.words
    assert page.empty.isVisible() and page.empty.title.text() == "No words yet"
    for word in ("COVID-19", "St John’s Wort", "<b>AT&T"):
        user.type(word)
        user.press("Return")
    assert listed(user, page) == ["<b>AT&T", "St John's Wort", "COVID-19"]
    page.search.setText("covid")
    assert listed(user, page) == ["COVID-19"]
    page.table.setFocus()
    user.press("Ctrl+A", "Delete")
    assert set(learned()) == {"<b>AT&T", "St John's Wort"}
    assert page.empty.isVisible() and page.empty.title.text() == "No word matches"


def test_a_refusal_is_shown_and_what_was_typed_stays(user, dialog):
    user.type("+++")
    user.press("Return")
    assert "not a word" in dialog.words.message.error.text() and dialog.words.key.text() == "+++"


def test_a_pasted_list_is_added(user, dialog):
    user.paste("NovaCart\nC++\n" + "".join(f"Term {number}\n" for number in range(5000)))
    user.click(
        next(b for b in dialog.findChild(ListDialog).children() if b.property("kind") == "primary")
    )
    assert len(learned()) == 5002 and dialog.words.message.hint.text() == "Added 5,002 words."
    assert len(listed(user, dialog.words)) == 500


def test_a_list_is_imported_from_a_file_or_its_fault_is_named(user, dialog, tmp_path):
    (tmp_path / "a.csv").write_text("Heard;Meant\r\nsee plus plus;C++\r\nnova cart\r\n", "utf-16")
    user.pick(tmp_path / "a.csv")
    dialog.corrections.open_list()
    importer = dialog.findChild(ListDialog)
    importer.choose_file()
    user.settle()
    importer.add()
    assert listed(user, dialog.corrections) == [] and "Line 3" in importer.message.error.text()
    importer.box.setPlainText(importer.box.toPlainText().strip() + ";NovaCart")
    importer.add()
    assert listed(user, dialog.corrections) == ["nova cart", "see plus plus"]


def test_a_snippet_is_edited_and_then_offered(user, dialog):
    page = dialog.snippets
    assert "{date}" in page.message.hint.text()
    page.key.setText("ty")
    page.value.setPlainText("Thanks")
    page.add()
    assert listed(user, page) == ["ty"]
    page.table.selectAll()
    assert page.value.toPlainText() == "Thanks"
    page.value.setPlainText("Thanks & bye,\n<b>Sam")
    page.add()
    dialog.reject()
    user.activate()
    user.type("ty")
    user.press("Tab")
    assert user.text.strip() == "Thanks & bye,\n<b>Sam"


def test_removing_several_and_erasing_everything_are_confirmed(user, dialog):
    for word in ("alpha", "bravo"):
        user.type(word)
        user.press("Return")
    dialog.hide()
    dialog.words.table.selectAll()
    user.answering("Cancel", dialog.words.remove)
    assert len(learned()) == 2
    user.answering("Erase Everything", dialog.wipe)
    assert learned() == {} and listed(user, dialog.words) == []


def test_terms_and_abbreviations_with_symbols_are_taken_whole(user):
    with closing(Profile(profiles.folder_of("default"))) as profile:
        profile.add_words(["COVID-19", "St John's Wort"])
        profile.set_snippet(";sig2", "Kind regards")
    for typed in ("After covid-1", "he took St John's W", ";sig2"):
        user.type(typed)
        user.press("Tab")
    assert user.text.strip() == "After COVID-19 he took St John's Wort Kind regards"
