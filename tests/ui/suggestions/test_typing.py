import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QInputMethodEvent, QTextDocument
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.editor.mirror import Mirror


def test_an_empty_page_has_a_hint_and_five_suggestions(user):
    assert user.editor.placeholderText() and len(user.offered) == 5


def test_tab_number_and_click_each_take_a_word(user):
    user.type("Thank you very mu")
    user.press("Tab")
    second = user.offered[1]
    user.press("Alt+2")
    third = user.offered[2]
    user.click(user.window.completer.bar.chips[2])
    assert user.text == f"Thank you very much {second} {third} "
    assert user.editor.hasFocus() and len(user.offered) == 5


@pytest.mark.parametrize(
    ("typed", "word"), [("Dont", "Don't"), ("ill", "I'll"), ("didn’", "Didn’t"), ("HEL", "HELLO")]
)
def test_apostrophes_and_case(user, typed, word):
    user.type(typed)
    user.take(word)
    assert user.text == word + " "


@pytest.mark.parametrize(
    ("text", "back", "word", "result"),
    [
        ("the height is", 6, "heir", "The heir is"),
        ("my parent's, ok", 8, "parents", "My parents, ok"),
        ("😀 the heig", 0, "height", "😀 The height "),
    ],
)
def test_the_whole_word_is_replaced(user, text, back, word, result):
    user.type(text)
    user.press(*["Left"] * back)
    user.take(word)
    assert user.text == result


@pytest.mark.parametrize(
    ("key", "result"),
    [(".", "this."), (" ", "this "), ("\n", "this\n"), ("a", "this a"), ("(", "this (")],
)
def test_the_automatic_space_gives_way(user, key, result):
    user.type("So thi")
    user.take("this")
    user.type(key)
    assert user.text == f"So {result}"


def test_a_word_taken_after_punctuation_gets_its_space(user):
    user.type("Done.")
    first = user.offered[0]
    user.press("Tab")
    assert user.text == f"Done. {first} "


def test_space_enter_and_arrows_accept_nothing(user):
    user.type("Run run")
    user.press("Return", "Up", "Right", "Down", "Left")
    assert user.text == "Run run\n" and user.editor.textCursor().position() == 7


def test_tab_is_a_tab_at_the_start_of_a_line_and_after_escape(user):
    user.press("Esc", "Tab", "Tab")
    user.type("Thank yo")
    user.press("Esc")
    assert user.offered == [] and user.editor.ghost == ""
    user.press("Tab")
    assert user.text == "\t\tThank yo\t" and user.offered


@pytest.mark.parametrize("typed", ["Thank you very mu", "Thank you very "])
def test_undo_brings_back_the_typed_letters_and_the_count(user, typed):
    user.type(typed)
    user.press("Tab")
    saved = len("Thank you very much ") - len(typed) - 1
    assert user.window.status.keys.text() == f"{saved} keys saved"
    user.type("for")
    user.press("Ctrl+Z")
    assert user.text == "Thank you very much "
    user.press("Ctrl+Z")
    assert (user.text, user.editor.textCursor().position()) == (typed, len(typed))
    assert user.window.status.keys.text() == "0 keys saved"


def test_ghost_text_is_not_in_the_document_and_can_be_taken_whole(user):
    user.type("Please let me k")
    user.wait(lambda: user.editor.ghost == "now if you have any questions")
    assert user.editor.toPlainText() == "Please let me k"
    user.press("Shift+Backtab")
    assert user.text == "Please let me know if you have any questions "


def test_a_suggestion_for_older_text_is_never_inserted(user):
    user.type("Thank you very mu")
    user.type("ch. Zeb\t", settle=False)
    user.settle()
    assert user.text == "Thank you very much. Zeb"


def test_a_word_taken_a_moment_early_is_inserted_if_it_still_stands(user):
    user.type("Thank you very m")
    user.type("u\t", settle=False)
    user.wait(lambda: user.text == "Thank you very much ")


def test_composition_is_undisturbed(user):
    user.type("The caf")
    bar = user.window.completer.bar
    assert not bar.isWindow() and all(
        chip.focusPolicy() == Qt.FocusPolicy.NoFocus for chip in bar.chips
    )
    QApplication.sendEvent(user.editor, QInputMethodEvent("´", []))
    user.settle()
    assert user.editor.is_composing() and user.offered == [] and user.editor.ghost == ""
    commit = QInputMethodEvent()
    commit.setCommitString("é")
    QApplication.sendEvent(user.editor, commit)
    user.settle()
    assert user.text == "The café" and "cafés" in user.offered


@pytest.mark.parametrize("text", ["one", "word " * 37, "line\n" * 80 + "last"])
@pytest.mark.parametrize("size", [(1000, 700), (440, 330)])
def test_the_bar_stays_in_the_window_and_off_the_line(user, text, size):
    user.window.resize(*size)
    user.paste(text)
    bar, editor = user.window.completer.bar, user.editor
    line = editor.cursorRect().translated(editor.viewport().mapTo(bar.parentWidget(), QPoint()))
    assert bar.isVisible() and bar.parentWidget().rect().contains(bar.geometry())
    assert not bar.geometry().intersects(QRect(0, line.top(), 9999, line.height()))


def test_no_key_reads_the_whole_of_a_large_document(launch, tmp_path, monkeypatch):
    (tmp_path / "big.txt").write_text("Some words and a mistaek to fill the page.\n" * 100_000)
    user = launch(tmp_path / "big.txt")
    user.press("Ctrl+End")
    user.wait(lambda: any(mark.start > 4_000_000 for mark in user.editor.marks[Kind.GARBLED]))
    lengths, read = [], Mirror.text
    monkeypatch.setattr(
        Mirror, "text", lambda *arguments: lengths.append(len(text := read(*arguments))) or text
    )
    for name in ("toPlainText", "toRawText"):
        monkeypatch.setattr(QTextDocument, name, None)
    user.type("Some more wrods ")
    user.wait(lambda: any(mark.text == "wrods" for mark in user.editor.marks[Kind.GARBLED]))
    assert max(lengths) < 25_000 and user.window.status.words.text() == "900,003 words"


def test_the_bar_changes_once_a_key_with_the_context_model(with_context_model, launch):
    user, shown = launch(), []
    user.paste("The dentist looked in my mouth and told me to take better care of my")
    user.wait(lambda: user.window.engine._opened[-1].result().anticipate(user.text + " "))
    user.window.completer.shown.connect(lambda: shown.append(user.offered))
    user.type(" ")
    user.wait(lambda: user.editor.ghost)
    assert [words[0] for words in shown] == ["teeth"]
