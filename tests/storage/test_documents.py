import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop import OracleError
from oracle_desktop.storage import documents
from oracle_desktop.storage.settings import Settings, load_settings, save_settings

TEXT = "Dear Zoë,\r\n“Café” — €5\xa0each  \r\n"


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


MISREAD = pytest.mark.xfail(strict=True, reason="It fits Windows-1252 as well, and is read so.")


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("The café’s naïve owner doesn’t mind “that”.\r", "mac_roman"),
        ("We met at the café with José.", "mac_roman"),
        ("Mr Wałęsa and Dvořák met in Łódź.", "iso8859_2"),
        ("We met Mr Čapek on Monday.", "iso8859_2"),
        ("We met 田中さん in 東京 today.", "cp932"),
        ("We met Иван in Москва today.", "cp1251"),
        ("We met 王先生 in 北京 today.", "gb18030"),
        ("No mark says what this is.", "utf_16_le"),
        ("He is naïve about it.", "mac_roman"),
        ("I don’t know Mr Dvořák.", "cp1250"),
        ("Ask Mrs Müller.", "mac_roman"),
        pytest.param("Ask Mr Kamiński.", "iso8859_2", marks=MISREAD),
    ],
)
def test_another_encoding_is_doubtful_until_it_is_chosen(text, codec):
    data = text.encode(codec)
    chosen, encoding = documents.decode(data, "a.txt", codec)
    assert (chosen, encoding.encode(chosen)) == (text, data)
    with pytest.raises(documents.DoubtfulEncoding, match=r"a\.txt"):
        documents.decode(data, "a.txt")


@pytest.mark.parametrize("padding", [0, 300])
def test_utf8_with_one_bad_byte_is_doubtful(padding):
    data = ("Plain words. " * padding + "José’s café isn’t open.\n").encode() + b"caf\xe9"
    with pytest.raises(documents.DoubtfulEncoding, match="doubtful"):
        documents.decode(data, "a")
    with pytest.raises(documents.DoubtfulEncoding, match="not valid UTF-8 on line 2"):
        documents.decode(data, "a", "utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "I don’t think so.",
        "“Yes” – the naïve José paid £5…",
        "café",
        "It costs £5 a week.",
        "It’s £5 – a “bargain”.",
        "He is naïve about it.",
        "Señor Muñoz paid.",
        "Take 5 µg at 37°C, ½ a tablet, for 2 m².",
        "The crème brûlée was créée in São João.",
        "Søren and Jürgen came. Price: €5",
        "Dear Zoë, the façade is à la mode. ©2020",
        "• CAFÉ MÜLLER—open now™",
        "“Émile?” she asked… ¿Qué?",
    ],
)
def test_english_in_windows_1252_needs_no_choice(text):
    assert documents.decode(text.encode("cp1252"), "a") == (text, documents.Encoding("cp1252"))


def test_settings_keep_what_another_version_stored(home):
    save_settings(suggestions=7, from_the_future=True)
    save_settings(theme="dark")
    assert load_settings() == (Settings(suggestions=7, theme="dark"), "")
    assert "from_the_future" in (home / "settings.json").read_text()


def test_an_unusable_setting_takes_its_default_and_the_rest_hold():
    save_settings(suggestions=99, theme=[1], profile="../x", font_size=True, private=True)
    assert load_settings()[0] == Settings(private=True)
