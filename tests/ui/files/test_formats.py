"""Encodings, Word files and transcripts in the window, and the names that they are saved under."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from oracle_desktop.storage import documents
from tests.formats.word_files import count, looks, opened, report

MAC = "The café’s naïve owner doesn’t mind."


def pick_encoding(user, name):
    user.wait(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    names = [dialog.encodings.item(row).text() for row in range(dialog.encodings.count())]
    dialog.encodings.setCurrentRow(names.index(name))
    preview = dialog.preview.toPlainText()
    dialog.open_button.click()
    user.activate()
    return preview


@pytest.fixture
def word(tmp_path):
    (tmp_path / "report.docx").write_bytes(report())
    return tmp_path / "report.docx"


def test_a_doubtful_file_opens_in_the_encoding_chosen_and_is_saved_in_it(launch, tmp_path):
    path = tmp_path / "mac.txt"
    path.write_bytes(MAC.encode("mac_roman"))
    user = launch(path)
    assert "mac.txt" in user.notices and "doubtful" in user.notices and user.text == ""
    user.window.notices.answer(0)
    assert pick_encoding(user, "Mac Roman") == user.text == MAC
    user.type("É ")
    user.press("Ctrl+S")
    assert path.read_bytes() == f"É {MAC}".encode("mac_roman")


def test_utf8_with_a_bad_byte_opens_as_a_copy(launch, tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(MAC.encode() + b"\xe9")
    user = launch(path)
    user.window.notices.answer(0)
    pick_encoding(user, "UTF-8")
    assert (user.text, user.editor.origin.path) == (f"{MAC}\ufffd", None)


def test_a_misread_file_is_reopened_in_another_encoding(launch, tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("I don’t know Mr Kamiński.".encode("cp1250"))
    user = launch(path)
    user.window.menus.actions["reopen"].trigger()
    pick_encoding(user, "Windows-1250")
    assert user.text.endswith("Kamiński.") and "1250" in user.window.status.encoding.text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"a\r\nb\r\nc\nd", b"a\nb\nc\r\nd"),
        (b"a\nb", b"a\r\nb"),
        (b"\xc3\xa9\r\n", "é\n".encode("utf-16")),
    ],
)
def test_undoing_a_reload_brings_back_the_line_ends_and_encoding(launch, tmp_path, old, new):
    path = tmp_path / "a.txt"
    path.write_bytes(old)
    user = launch(path)
    path.write_bytes(new)
    user.editor.reload()
    for keys, expected in [("Ctrl+Z", old), ("Ctrl+Shift+Z", new), ("Ctrl+Z", old)]:
        user.press(keys, "Ctrl+S")
        assert path.read_bytes() == expected


def test_the_limit_counts_characters_so_that_what_was_saved_opens(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(documents.check_size, "__defaults__", (1000,))
    (tmp_path / "fits.txt").write_text("я" * 1000, "utf-16")
    (tmp_path / "over.txt").write_text("a" * 1001)
    user = launch(tmp_path / "fits.txt", tmp_path / "over.txt")
    assert user.text == "я" * 1000 and "over.txt is too large" in user.notices


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("essay", "essay.txt"), ("Dr. Lee", "Dr. Lee.txt"), ("v1.2", "v1.2.txt"), ("a.log", "a.log")],
)
def test_a_name_with_no_extension_gets_one(user, tmp_path, typed, saved):
    user.type("Hello")
    user.save_as(tmp_path / typed)
    assert [path.name for path in tmp_path.iterdir()] == [saved]


def test_the_added_extension_overwrites_nothing_unasked(user, tmp_path):
    (tmp_path / "essay.txt").write_text("earlier")
    user.type("Hello")
    user.pick(tmp_path / "essay")
    user.answering("Cancel", "Ctrl+S")
    assert (tmp_path / "essay.txt").read_text() == "earlier"
    user.answering("Replace", "Ctrl+S")
    assert (tmp_path / "essay.txt").read_text() == "Hello"


@pytest.mark.parametrize("name", ["a.pdf", "a.doc", "a.odt"])
def test_plain_text_is_not_saved_under_another_formats_name(user, tmp_path, name):
    user.type("Hello")
    user.pick(tmp_path / name)
    user.answering("Cancel", "Ctrl+S")
    assert "cannot be saved as" in user.asked[0] and not list(tmp_path.iterdir())


def test_save_as_docx_makes_a_word_file(user, tmp_path):
    user.paste("Dear Zoë,\nThanks")
    user.save_as(path := tmp_path / "reply.docx")
    user.type("!")
    user.press("Ctrl+S")
    assert [one.text for one in opened(path.read_bytes()).paragraphs] == ["Dear Zoë,", "Thanks!"]


def test_plain_text_under_a_word_name_opens_and_becomes_a_word_file(launch, tmp_path):
    (path := tmp_path / "reply.docx").write_text("Hello")
    user = launch(path)
    assert user.text == "Hello" and "open as plain text" in user.notices
    user.press("Ctrl+S")
    assert opened(path.read_bytes()).paragraphs[0].text == "Hello"


def test_a_word_file_keeps_its_formatting_through_edits_and_undo(launch, word):
    old, user = word.read_bytes(), launch(word)
    assert user.window.status.encoding.text() == "Word"
    user.press("Ctrl+S")
    assert word.read_bytes() == old
    user.press("Ctrl+End")
    user.type(" here")
    user.press("Ctrl+S")
    assert looks(word.read_bytes()) == looks(old) | {"here": looks(old)["Closing"]}
    user.press("Ctrl+Home", "Shift+Down", "Del", "Ctrl+S", "Ctrl+Z", "Ctrl+S")
    assert opened(word.read_bytes()).paragraphs[0].style.name == "Heading 1"
    assert count(word.read_bytes(), "w:tbl", "w:drawing") == [1, 1]


def test_what_would_be_lost_is_said_before_saving(launch, word, tmp_path):
    old, user = word.read_bytes(), launch(word)
    tab = user.text.index("\t")
    user.editor.replace([(tab, tab + 1, " ")])
    user.answering("Cancel", "Ctrl+S")
    assert "table cells" in user.asked[0] and word.read_bytes() == old
    user.pick(tmp_path / "report.txt")
    user.answering("Save Anyway", "Ctrl+Shift+S")
    assert "only the words" in user.asked[1] and (tmp_path / "report.txt").read_text() == user.text


def test_a_damaged_word_file_is_named_and_not_opened(launch, word):
    word.write_bytes(word.read_bytes()[:3000])
    user = launch(word)
    assert "report.docx is damaged" in user.notices and user.editor.origin.path is None


def test_a_recognisers_json_or_a_mail_opens_as_a_new_text(launch, tmp_path):
    segments = [{"speaker": "Ann", "text": "Hello."}, {"speaker": "Tom", "text": "Hi."}]
    (tmp_path / "talk.json").write_text(json.dumps({"segments": segments}))
    (tmp_path / "note.eml").write_text("Subject: a\n\nMy words.")
    pages = launch(tmp_path / "talk.json", tmp_path / "note.eml").window.tabs.documents()
    assert [(page.name, page.text(), page.origin.path) for page in pages] == [
        ("talk.txt", "Ann: Hello.\nTom: Hi.", None),
        ("note.txt", "My words.", None),
    ]


def test_files_of_private_mode_are_on_no_list_even_after_it_ends(launch, word, tmp_path, home):
    (public := tmp_path / "public.txt").write_text("a")
    user = launch(public)
    user.set(private=True)
    user.window.tabs.open_all([word])
    user.press("Ctrl+N")
    user.type("Hello")
    user.save_as(tmp_path / "diary.txt")
    user.set(private=False)
    user.window.tabs.setCurrentIndex(0)
    user.press("Ctrl+S")
    settings = user.window.preferences.now
    assert settings.recent_files == settings.open_files == (str(public),)
    assert "diary" not in (home / "settings.json").read_text()


def test_cleanup_in_the_window_changes_only_the_words_of_subtitles(launch, tmp_path):
    source = "WEBVTT\n\nNOTE watter\n\n00:01.000 --> 00:02.000\nUm,\n<i>take it with</i> watter.\n"
    (tmp_path / "a.vtt").write_text(source)
    user = launch(tmp_path / "a.vtt")
    user.set(remove_fillers=True, capitals=True)
    user.press("Ctrl+D", "A")
    assert user.text == source.replace("Um,\n<i>t", "<i>T").replace("watter.", "water.")
