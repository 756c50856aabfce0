import pytest

from oracle_desktop.cli import main
from tests.formats.word_files import opened, paragraph, run, word_file

MAC = "The café’s naïve owner doesn’t mind: take it with watter.\r"


@pytest.fixture
def clean(capsys):
    def run_command(*arguments):
        return main(["clean", *map(str, arguments)]), *capsys.readouterr()

    return run_command


def test_a_doubtful_file_is_named_and_left_while_the_others_are_cleaned(clean, tmp_path):
    doubtful, sound = tmp_path / "mac.txt", tmp_path / "sound.txt"
    doubtful.write_bytes(old := MAC.encode("mac_roman"))
    sound.write_text("take it with watter")
    status, _, err = clean(doubtful, sound, "--in-place")
    assert status == 1 and "mac.txt" in err and "--encoding, such as mac_roman" in err
    assert (doubtful.read_bytes(), sound.read_text()) == (old, "take it with water")
    assert clean(doubtful, "--in-place", "--encoding", "macintosh")[0] == 0
    assert doubtful.read_bytes() == old.replace(b"watter", b"water")
    assert "no encoding called rot13" in clean(sound, "--encoding", "rot13")[2]


def test_a_word_file_is_cleaned_in_place_printed_or_converted(clean, tmp_path):
    path = tmp_path / "note.docx"
    path.write_bytes(old := word_file(paragraph("Take it with ", run("watter", "<w:b/>"))))
    assert clean(path) == (0, "Take it with water", "") and path.read_bytes() == old
    clean(path, "-o", tmp_path / "note.txt")
    assert (tmp_path / "note.txt").read_text() == "Take it with water"
    clean(tmp_path / "note.txt", "-o", tmp_path / "new.docx")
    assert opened((tmp_path / "new.docx").read_bytes()).paragraphs[0].text == "Take it with water"
    assert clean(path, "--in-place") == (0, "", "")
    last = opened(path.read_bytes()).paragraphs[0].runs[-1]
    assert (last.text, last.bold) == ("water", True)


def test_mail_is_read_and_never_overwritten(clean, tmp_path):
    path = tmp_path / "a.eml"
    path.write_text(old := "Subject: leter\n\nTake it with watter.\n")
    assert clean(path)[1] == "Take it with water."
    assert "cannot be written back" in clean(path, "--in-place")[2] and path.read_text() == old
