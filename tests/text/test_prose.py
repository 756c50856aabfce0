import pytest
from hypothesis import given

from oracle_desktop.text.prose import Kind, kind_at_end, not_prose, open_fence, prose_spans
from tests.helpers import messy_text


def found(text, kind):
    return [text[start:end] for start, end, which in not_prose(text) if which is kind]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Run it:\n```sh\nchmod the file\n```\nThen stop.", ["```sh\nchmod the file\n```\n"]),
        ("Run it:\r\n~~~\r\nchmod\r\n~~~\r\nStop.", ["~~~\r\nchmod\r\n~~~\r\n"]),
        ("- Run:\n\n  ```\n  chmod\n  ```\n- Stop.", ["  ```\n  chmod\n  ```\n"]),
        ("Never closed\n```\nchmod\n\nthe file", ["```\nchmod\n\nthe file"]),
        ("Like so:\n\n    total = len(rows)\n\nDone.", ["    total = len(rows)\n"]),
        ("Like so:\n\n\tumount the disk\n", ["\tumount the disk\n"]),
        ("Call `teh func` or ``a ` b``.", ["`teh func`", "``a ` b``"]),
    ],
)
def test_code(text, code):
    assert found(text, Kind.CODE) == code


@pytest.mark.parametrize(
    "address",
    [
        *("https://example.org/a?b=c", "ann@example.org", "www.example.de", "example.co.uk"),
        *("/usr/lib", "~/notes", "C:\\Users\\ann", "row_count", "@ann", "#release", "notes.txt"),
        '<a href="x">',
    ],
)
def test_addresses(address):
    assert found(f"Look ({address}), please.", Kind.ADDRESS) == [address]


@pytest.mark.parametrize(
    "sentence",
    [
        "Nous partons demain matin avec les enfants",
        "Ich habe den Brief gestern zur Post gebracht",
        "Mañana vamos a la playa con los niños",
        "Ik heb het pakket gisteren naar je gestuurd",
        "Domani andiamo al mare con i bambini",
        "Dziękuję bardzo za szybką odpowiedź",
        "Спасибо за письмо",
    ],
)
def test_a_sentence_in_another_language(sentence):
    assert found(f"She wrote back. {sentence}. I was glad.", Kind.FOREIGN) == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann,\n\n\tThank you for the letter.\n\n    It came on Monday, and I was glad.",
        "Notes\n~~~~~~~~~~~~\nThe rest is prose.",
        "Bring 2.5 kg, e.g. apples and/or pears, by 9 a.m. on 24/7 call, _if you can_.",
        "de man wus en te ouse an e sed da dor wos opin",
        "Pt c/o abdo pain, hx of GORD, no sx. PMH nil. NKDA. Na ok, po od.",
        "california has a cap of 25 per cent",
        "José and Zoë met at the café in La Paz for a déjà vu.",
        "I don`t know and you won`t say. It was <unk> or [inaudible].",
    ],
)
def test_prose(text):
    assert prose_spans(text) == [(0, len(text))]


@pytest.mark.parametrize(
    ("before", "kind"),
    [
        ("", None),
        ("Run it:\n```\n", Kind.CODE),
        ("```\n" + "line\n" * 500 + "More of", Kind.CODE),
        ("```\nchmod\n```\n", None),
        ("So:\n\n    total = le", Kind.CODE),
        ("So:\n\n    Thank yo", None),
        ("Call `pri", Kind.CODE),
        ("Call `print` an", None),
        ("Write to ann@exa", Kind.ADDRESS),
        ("Write to ann@example.org ", None),
        ("Hello. Nous avons reçu votre le", Kind.FOREIGN),
        ("Nous avons reçu votre lettre. Thank y", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_caret(before, kind):
    assert kind_at_end(before) is kind


def test_a_short_sentence_takes_the_language_of_its_neighbour():
    assert found("Bonjour Marie. Are you well?", Kind.FOREIGN) == []
    assert found("Bonjour Marie. Nous sommes bien arrivés.", Kind.FOREIGN)[0] == "Bonjour Marie"


def test_the_fence_that_is_open_above():
    assert open_fence("a\n````md\n```\ninner\n```\n") == "````\n"
    assert open_fence("```\ncode\n```\n``` not `a` fence\n") == ""


@given(messy_text)
def test_prose_and_the_rest_cover_a_text_once(text):
    spans = sorted([*prose_spans(text), *(stretch[:2] for stretch in not_prose(text))])
    assert "".join(text[start:end] for start, end in spans) == text
