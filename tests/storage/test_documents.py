import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop import OracleError
from oracle_desktop.storage import documents, saving
from oracle_desktop.storage.settings import Settings, load_settings, save_settings

TEXT = "Dear Zoë,\r\n“Café” — €5\xa0each  \r\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.mark.parametrize(
    "data",
    [
        *map(TEXT.encode, ["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        f"\ufeff{TEXT}".encode("utf-16-be"),
    ],
)
def test_each_encoding_reads_the_same_and_writes_back_exactly(data):
    text, encoding = documents.decode(data, "a")
    assert text == TEXT and encoding.encode(text) == data


@pytest.mark.parametrize(
    "text", ["", "é", "+--+\n|##|\n", "<meta charset=cp1252> é", "😀", "+/v8 hi"]
)
def test_short_and_odd_utf8_is_utf8(text):
    assert documents.decode(text.encode(), "a") == (text, documents.Encoding())


@given(st.text("ab\r\n"))
def test_line_ends_come_back_as_they_were(text):
    assert documents.restore_newlines(*documents.unify_newlines(text)) == text


def test_binary_missing_and_oversized_files_are_refused(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(documents.LARGEST_FILE + 1)
    for name, cause in [("a.png", "not text"), ("gone", "No such file"), ("huge.txt", "32 MB")]:
        with pytest.raises(OracleError, match=cause):
            documents.read_text(tmp_path / name)


@posix
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    saving.save(link, b"new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o640
    assert len(list(tmp_path.iterdir())) == 2


def test_settings_keep_what_another_version_stored(home):
    save_settings(suggestions=7, from_the_future=True)
    save_settings(theme="dark")
    assert load_settings() == (Settings(suggestions=7, theme="dark"), "")
    assert "from_the_future" in (home / "settings.json").read_text()


def test_an_unusable_setting_takes_its_default_and_the_rest_hold():
    save_settings(suggestions=99, theme=[1], profile="../x", font_size=True, private=True)
    assert load_settings()[0] == Settings(private=True)
