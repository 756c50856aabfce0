import errno
import os

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from oracle_desktop.storage.settings import save_settings

DICTATION = "This is one long dictated paragraph. " * 3000


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "R&D <b>note.txt" if os.name == "posix" else tmp_path / "R&D note.txt"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffone\xa0two  \r\nthree".encode(),
        "\ufeffZoë 😀\r\n".encode("utf-16-le"),
        "\ufeffZoë\n".encode("utf-16-be"),
        "“café”\rmac\r".encode("cp1252"),
        "a\r\nb\nc\r\nd\re\u2029f\u2028g\ufeff\x0c\n\ufeffh\r\n".encode(),
        f"{DICTATION}\n{DICTATION}".encode(),
        "\ufeff\ufeffa\r\ufffeb\n".encode(),
    ],
    ids=range(7),
)
def test_a_file_is_saved_as_it_was(launch, note, data):
    note.write_bytes(data)
    user = launch(note)
    assert note.name in user.window.windowTitle() and not user.window.isWindowModified()
    user.type("X")
    user.press("Backspace", "Ctrl+A", "Del", "Ctrl+Z", "Ctrl+S")
    assert note.read_bytes() == data


def test_new_lines_follow_the_file(launch, note):
    note.write_bytes(b"a\r\nb")
    user = launch(note)
    user.press("Ctrl+End", "Return", "Shift+Return")
    user.paste("c\nd\r\ne")
    user.press("Ctrl+S")
    assert note.read_bytes() == b"a\r\nb\r\n\r\nc\r\nd\r\ne"


def test_a_long_paragraph_is_shown_in_parts_and_stays_one(user):
    user.paste(DICTATION)
    assert user.editor.blockCount() > 10 and user.text == DICTATION
    cut = user.editor.document().firstBlock().length()
    user.editor.move_to(cut)
    user.press("Return", "Backspace", "Backspace", "Ctrl+Z", "Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text().replace("\n", "") == DICTATION
    user.editor.move_to(cut)
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.text == ""


@pytest.mark.parametrize(("data", "cause"), [(b"\x89PNG\0\0", "not text")], ids=["picture"])
def test_a_file_that_is_not_text_is_refused_and_never_overwritten(
    launch, note, tmp_path, data, cause
):
    note.write_bytes(data)
    user = launch(note)
    assert cause in user.notices
    user.type("Hello")
    user.pick(tmp_path / "other.txt")
    user.press("Ctrl+S")
    assert note.read_bytes() == data and (tmp_path / "other.txt").read_text() == "Hello"


def test_utf8_is_offered_for_what_the_encoding_cannot_hold(launch, note):
    note.write_bytes(old := "café".encode("cp1252"))
    user = launch(note)
    user.type("😀")
    user.answering("Cancel", "Ctrl+S")
    assert note.read_bytes() == old and user.window.isWindowModified()
    user.answering("Save in UTF-8", "Ctrl+S")
    assert note.read_text("utf-8") == "😀café"


def test_another_place_is_offered_on_a_full_disk(launch, note, tmp_path, monkeypatch):
    user, failures, sync = (
        launch(note),
        [OSError(errno.ENOSPC, "No space left on device")],
        os.fsync,
    )

    def full(descriptor):
        if failures and list(tmp_path.glob(".*.tmp")):
            raise failures.pop()
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", full)
    user.type("new ")
    user.pick(tmp_path / "elsewhere.txt")
    user.answering("Save Elsewhere…", "Ctrl+S")
    assert "No space left" in user.asked[0]
    assert {path.read_text() for path in tmp_path.iterdir()} == {"old", "new old"}


def test_unsaved_changes_are_asked_about(launch, note):
    user = launch(note)
    user.type("new ")
    user.answering("Cancel", "Ctrl+Q")
    assert user.window.isVisible() and note.read_text() == "old"
    user.answering("Save", "Ctrl+W")
    assert note.read_text() == "new old" and user.text == ""


def test_another_programs_change_is_noticed_before_it_is_overwritten(launch, note):
    user = launch(note)
    user.type("mine ")
    note.write_text("theirs")
    user.answering("Cancel", "Ctrl+S")
    assert "changed by another program" in user.asked[0] and note.read_text() == "theirs"
    user.window.notices.answer(0)
    assert user.text == "theirs"
    user.press("Ctrl+Z")
    note.unlink()
    user.answering("Save Here", "Ctrl+S")
    assert note.read_text() == "mine old"


def test_tabs_recent_files_and_the_last_session(launch, note, tmp_path):
    first = launch(note)
    first.press("Ctrl+N")
    first.type("Second")
    first.save_as(tmp_path / "second.txt")
    first.pick(note)
    first.press("Ctrl+O")
    assert (first.window.tabs.count(), first.text) == (2, "old")
    first.press("Ctrl+Q", settle=False)
    second = launch()
    assert [document.text() for document in second.window.tabs.documents()] == ["old", "Second"]
    assert set(second.window.preferences.now.recent_files) == {
        str(note),
        str(tmp_path / "second.txt"),
    }


def test_a_new_name_on_the_command_line_is_created_by_saving(launch, tmp_path):
    user = launch(tmp_path / "new.txt")
    user.type("Hello")
    user.press("Ctrl+S")
    assert (tmp_path / "new.txt").read_text() == "Hello"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # PySide6 6.8 takes no QPointF here.
def test_a_dropped_file_opens(user, note):
    data, view = QMimeData(), user.editor.viewport()
    data.setUrls([QUrl.fromLocalFile(note)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(view, QDragEnterEvent(QPoint(50, 50), *rest))
    QApplication.sendEvent(view, QDropEvent(QPointF(50, 50), *rest))
    assert user.text == "old"


def test_pdf(user, tmp_path):
    user.paste("A line of a long letter.\n" * 120)
    user.pick(tmp_path / "letter.pdf")
    user.press("Ctrl+Shift+E")
    data = (tmp_path / "letter.pdf").read_bytes()
    assert data.startswith(b"%PDF") and 2 <= data.count(b"/Type /Page\n") <= 5


def test_a_damaged_database_or_settings_file_does_not_stop_the_editor(launch, note, home):
    save_settings(database=str(note))
    user = launch()
    assert "damaged" in user.notices and len(user.offered) == 5
    (home / "settings.json").write_text("{oops")
    user = launch()
    assert "settings.json is damaged" in user.notices and len(user.offered) == 5


def test_a_long_name_is_shortened_in_the_middle_of_its_tab(launch, tmp_path):
    path = tmp_path / "minutes of the annual meeting of the allotment society.txt"
    path.write_text("Present: all.")
    label = launch(path).window.tabs.tabText(0)
    assert label.startswith("minutes") and "…" in label and label.endswith(".txt")
