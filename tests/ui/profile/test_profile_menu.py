import pytest
from PySide6.QtWidgets import QInputDialog

from oracle_desktop.storage import profiles
from tests.ui.profile.stored import learned


@pytest.fixture
def choose(user, monkeypatch):
    def pick(entry, name=""):
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (name, True))
        menu = user.window.status.profile.menu()
        menu.aboutToShow.emit()
        next(one for one in menu.actions() if one.text().replace("&", "") == entry).trigger()
        user.settle()
        return user.window.preferences.now.profile

    return pick


def teach(user, word):
    user.type(word)
    user.press("Ctrl+Shift+C")


def test_profiles_are_apart_and_can_be_moved(user, choose, tmp_path):
    choose("New Profile…", "clinic")
    teach(user, "Stethoscope")
    user.pick(tmp_path / "exported")
    choose("Export…")
    choose("Import…", "copy")
    assert learned("clinic") == learned("copy") == {"Stethoscope": 1} and learned() == {}
    assert choose("default") == "default"


def test_a_renamed_profile_keeps_its_words(user, choose):
    teach(user, "Stethoscope")
    assert choose("Rename…", "clinic") == "clinic" and learned() == {}
    assert choose("Rename…", "surgery") == "surgery"
    assert choose("Rename…", "Default") == "surgery" and "already" in user.notices
    assert profiles.names() == ["default", "surgery"] and learned("surgery") == {"Stethoscope": 1}


def test_a_profile_is_deleted_only_once_that_is_confirmed(user, choose):
    choose("New Profile…", "clinic")
    teach(user, "Stethoscope")
    user.answering("Cancel", lambda: choose("Delete…"))
    assert learned("clinic") == {"Stethoscope": 1}
    user.answering("Delete Profile", lambda: choose("Delete…"))
    assert profiles.names() == ["default"] == [user.window.preferences.now.profile]
