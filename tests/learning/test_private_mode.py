from oracle_desktop import Correction
from oracle_desktop.storage.settings import save_settings


def test_nothing_is_learned_through_python_while_private_mode_is_on(learner, tmp_path):
    (tmp_path / "a.txt").write_text("three small words")
    save_settings(private=True)
    assert learner.learn("hidden words") == 0 and "private mode" in learner.take_notices()[0]
    report = learner.learn_files([tmp_path / "a.txt"])
    assert report.files == 0 and "private mode" in report.skipped[0][1]
    learner.remember(Correction(0, 6, "watter", ["water"], 0.5, False), "water")
    assert learner.profile.words() == [] and learner.profile.corrections() == {}
    save_settings(private=False)
    assert learner.learn_files([tmp_path / "a.txt"]).words == 3


def test_the_command_line_says_why_it_learns_nothing(cli, home):
    save_settings(private=True)
    done = cli("learn", "-", stdin=b"hidden words")
    assert done.returncode == 1 and "private mode" in done.err
    assert not (home / "profiles").exists()


def test_it_stops_a_run_that_is_under_way(learner, tmp_path):
    (tmp_path / "a.txt").write_text("three small words")
    report = learner.learn_files([tmp_path / "a.txt"], lambda *_: save_settings(private=True))
    assert report.words == 0 and learner.profile.words() == []
