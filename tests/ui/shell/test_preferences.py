import json
import subprocess
import sys

from oracle_desktop.errors import OracleError
from oracle_desktop.storage import profiles
from oracle_desktop.storage.settings import save_settings
from oracle_desktop.ui.common import preferences

IMPORT = "from oracle_desktop.storage.settings import save_settings\n"


def test_private_mode_holds_in_every_window(launch):
    one, other = launch(), launch()
    other.press("Ctrl+Shift+P")
    one.wait(lambda: not one.window.preferences.learns)
    assert one.window.status.private.isChecked() and one.window.menus.actions["private"].isChecked()
    one.window.preferences.toggle("private")
    other.wait(lambda: other.window.preferences.learns)


def test_a_change_by_another_process_applies(user):
    subprocess.run([sys.executable, "-c", IMPORT + "save_settings(font_size=21)"], check=True)
    user.wait(lambda: user.editor.font().pointSize() == 21)


def test_each_window_keeps_its_own_profile(user):
    profiles.create("clinic")
    save_settings(profile="clinic", suggestions=2)
    user.wait(lambda: user.window.preferences.now.suggestions == 2)
    assert user.window.preferences.now.profile == profiles.DEFAULT


def test_a_damaged_file_does_not_end_private_mode(user, home):
    user.set(private=True)
    (home / "settings.json").write_text("{")
    save_settings(suggestions=2)
    user.wait(lambda: user.window.preferences.now.suggestions == 2)
    assert user.window.preferences.now.private


def test_a_change_that_could_not_be_saved_still_holds(user, monkeypatch):
    def fail(**_):
        raise OracleError("The disk is full.")

    save_settings(private=False)
    monkeypatch.setattr(preferences, "save_settings", fail)
    user.set(private=True)
    save_settings(suggestions=2)
    user.wait(lambda: user.window.preferences.now.suggestions == 2)
    assert user.window.preferences.now.private and "disk is full" in user.notices


def test_processes_that_save_at_once_lose_none_of_each_others_changes(home):
    program = IMPORT + "for n in range(25): save_settings(**{f'%s{n}': n})"
    writers = [subprocess.Popen([sys.executable, "-c", program % name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(json.loads((home / "settings.json").read_text())) == 50
