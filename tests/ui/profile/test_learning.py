from contextlib import closing

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QInputDialog

from oracle_desktop.storage import profiles
from oracle_desktop.storage.profile import Profile


def learned(name="default"):
    with closing(Profile(profiles.folder_of(name))) as profile:
        return dict(profile.words())


def test_only_what_was_typed_and_kept_is_learned_and_only_once(launch, tmp_path):
    (tmp_path / "a.txt").write_text("opened text\n")
    user = launch(tmp_path / "a.txt")
    user.press("Ctrl+End")
    user.type("😀 see tbe")
    user.press("Backspace", "Backspace")
    user.type("he harbo")
    user.take("harbor")
    user.paste("pasted words")
    user.type(" today")
    assert learned() == {}
    user.press("Ctrl+S", "Ctrl+S", "Ctrl+Shift+C")
    assert learned() == {"see": 1, "the": 1, "harbor": 1, "today": 1}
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


def test_profiles_are_apart_and_can_be_moved(user, tmp_path, monkeypatch):
    def choose(entry, name=""):
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (name, True))
        menu = user.window.status.profile.menu()
        menu.aboutToShow.emit()
        next(
            action for action in menu.actions() if action.text().replace("&", "") == entry
        ).trigger()
        user.settle()

    choose("New Profile…", "clinic")
    user.type("stethoscope")
    user.press("Ctrl+Shift+C")
    user.pick(tmp_path / "exported")
    choose("Export…")
    choose("Import…", "copy")
    assert learned("clinic") == learned("copy") == {"stethoscope": 1} and learned() == {}
    choose("default")
    assert user.window.status.profile.text() == "Profile: default"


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


def test_my_words(user):
    def listed(page):
        user.settle()
        return [
            page.table.topLevelItem(row).text(0) for row in range(page.table.topLevelItemCount())
        ]

    user.type("alpha bravo")
    user.press("Ctrl+Shift+C", "Ctrl+Shift+W")
    dialog = QApplication.activeModalWidget()
    for page, key, value in [
        (dialog.words, "Zolbrexa", ""),
        (dialog.snippets, "ty", "Thanks & bye,\n<b>Sam"),
        (dialog.corrections, "met foreman", "metformin"),
    ]:
        page.key.setText(key)
        page.value.setPlainText(value)
        page.add()
        assert listed(page)[0] == key
    dialog.words.search.setText("ALP")
    assert listed(dialog.words) == ["alpha"]
    dialog.words.table.selectAll()
    dialog.words.remove()
    assert listed(dialog.words) == [] and set(learned()) == {"bravo", "Zolbrexa"}
    dialog.words.key.setText("+++")
    dialog.words.add()
    user.wait(lambda: "not a word" in dialog.words.message.text())
    dialog.reject()
    user.activate()

    user.type(" ty")
    user.press("Tab")
    assert user.text == "alpha bravo Thanks & bye,\n<b>Sam "

    user.press("Ctrl+Shift+W")
    dialog = QApplication.activeModalWidget()
    user.answering("Erase Everything", lambda: (dialog.hide(), dialog.wipe()))
    assert learned() == {} and listed(dialog.snippets) == []
