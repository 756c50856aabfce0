from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.ui.profile.stored import learned


def test_only_what_was_typed_and_kept_is_learned_and_only_once(launch, tmp_path):
    (tmp_path / "a.txt").write_text("opened text\n")
    user = launch(tmp_path / "a.txt")
    user.press("Ctrl+End")
    user.type("😀 See tbe")
    user.press("Backspace", "Backspace")
    user.type("he harbo")
    user.take("harbor")
    user.paste("pasted words")
    user.type(" today")
    assert learned() == {}
    user.press("Ctrl+S", "Ctrl+S", "Ctrl+Shift+C")
    assert learned() == {"See": 1, "the": 1, "harbor": 1, "today": 1}
    assert QApplication.clipboard().text() == user.text


def test_discarded_text_is_not_learned(user):
    user.type("thrown away")
    user.answering("Don’t Save", "Ctrl+W")
    assert learned() == {}


def test_a_repeated_word_is_offered_in_other_documents(user, tmp_path):
    user.type("Take Zolbrexa. Stop Zolbrexa.")
    user.save_as(tmp_path / "a.txt")
    user.press("Ctrl+N")
    user.type("zolb")
    assert user.offered[0] == "Zolbrexa"


def test_private_mode(user, tmp_path):
    user.press("Ctrl+Shift+P")
    assert user.window.status.private.text() == "Private mode"
    user.type("hidden ")
    user.click(user.window.status.private)
    user.type("shown")
    user.save_as(tmp_path / "a.txt")
    assert learned() == {"shown": 1}


def test_learn_from_files_reports_what_it_skipped(user, tmp_path):
    (tmp_path / "a.txt").write_text("three small words")
    (tmp_path / "b.png").touch()
    user.pick(tmp_path)
    user.press("Ctrl+L")
    assert "Learned 3" in user.notices and "skipped 1" in user.notices and len(learned()) == 3


def test_never_suggest(user):
    user.type("Thank you very mu")
    user.window.completer.bar.menu_requested.emit(0, QPoint())
    menu = QApplication.activePopupWidget()
    menu.actions()[0].trigger()
    menu.close()
    user.settle()
    assert user.offered and "much" not in user.offered


def test_private_mode_in_one_window_holds_in_another(launch, tmp_path):
    first, second = launch(), launch()
    first.set(private=True)
    second.type("hidden words")
    second.save_as(tmp_path / "a.txt")
    assert learned() == {}


def test_code_is_not_learned_however_far_above_its_fence_opens(launch, tmp_path):
    (tmp_path / "a.md").write_text("```\n" + "some more code\n" * 500)
    user = launch(tmp_path / "a.md")
    user.press("Ctrl+End")
    user.type("print marigold\n")
    user.paste("```\n")
    user.type("Plain words")
    user.press("Ctrl+S")
    assert set(learned()) == {"Plain", "words"}
