import random
import re
from functools import cache

import pytest

from oracle_desktop import OracleError
from oracle_desktop.formats.word.file import WordFile
from tests.formats import word_files
from tests.formats.word_files import (
    BY,
    count,
    field,
    looks,
    opened,
    paragraph,
    parts,
    repacked,
    run,
    text_box,
    word_file,
)

report = cache(word_files.report)
REPORT = (
    "Clinic report\nTake it with watter every morning.\nFirst item\nSecond point\n"
    "Drug\tDose\nAspirin tablet\tlow\nZinc\thigh\nBefore after\nSee our site\n"
    "She has never smoked on page 7\nStatus much better\ttabbed\nbroken\n"
    "Boxed note\nAnchor\nClosing words"
)
WITHOUT_TEXT = "w:drawing", "w:commentReference", "w:del", "w:fldChar", "w:instrText", "w:pict"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def text_of(data):
    return WordFile(data, "a.docx").text


def edited(data, old, new):
    file = WordFile(data, "a.docx")
    assert old in file.text
    wanted = file.text.replace(old, new, 1)
    result, losses = file.with_text(wanted)
    assert (text_of(result), losses) == (wanted, [])
    return result


def styles(data):
    return [(one.text, one.style.name) for one in opened(data).paragraphs]


def test_the_text_is_what_word_shows():
    assert text_of(report()) == REPORT


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (
            f"<w:moveFrom {BY}>{run('old')}</w:moveFrom><w:moveTo {BY}>{run('new')}</w:moveTo>",
            "new",
        ),
        (run("secret", "<w:vanish/>") + run("seen", '<w:vanish w:val="0"/>'), "seen"),
        (f"<w:smartTag>{run('Leeds')}</w:smartTag>", "Leeds"),
        (f'<w:fldSimple w:instr="DATE">{run("today")}</w:fldSimple>', "today"),
        (
            field(f"IF </w:instrText></w:r>{field('A', 'inner')}<w:r><w:instrText>", "outer"),
            "outer",
        ),
        (
            "<w:r><w:t>x</w:t><w:noBreakHyphen/><w:t>r</w:t><w:softHyphen/><w:t>ay</w:t></w:r>",
            "x-ray",
        ),
        ('<w:r><w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>', "5µg"),
    ],
    ids=range(7),
)
def test_other_things_in_a_paragraph(content, shown):
    assert text_of(word_file(paragraph(content))) == shown


def test_a_paragraph_or_row_whose_deletion_is_tracked_is_not_shown():
    gone = paragraph(f"<w:del {BY}>{run('gone')}</w:del>", style=f"<w:rPr><w:del {BY}/></w:rPr>")
    row = f"<w:tr><w:trPr><w:del {BY}/></w:trPr><w:tc>{paragraph('cell')}</w:tc></w:tr>"
    assert (
        text_of(word_file(paragraph("a"), gone, f"<w:tbl>{row}</w:tbl>", paragraph("b"))) == "a\nb"
    )


def test_an_unchanged_file_is_the_same_bytes():
    assert WordFile(report(), "a.docx").with_text(REPORT) == (report(), [])


def test_cleaning_changes_the_word_and_nothing_else(oracle):
    file = WordFile(report(), "a.docx")
    before, after = parts(report()), parts(file.corrected(oracle.clean(file.text)).data)
    assert text_of(repacked(after)) == REPORT.replace("watter", "water")
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]
    opening = opened(repacked(after)).paragraphs[1]
    assert [(part.text, part.bold) for part in opening.runs if part.text] == [
        ("Take it with ", None),
        ("wat", True),
        ("er", None),
        (" every morning.", None),
    ]


def test_enter_goes_on_with_the_list_and_backspace_joins_to_the_paragraph_before():
    assert styles(edited(report(), "item", "item\nNext one"))[2:5] == [
        ("First item", "List Bullet"),
        ("Next one", "List Bullet"),
        ("Second point", "List Number"),
    ]
    assert styles(edited(report(), "item\n", "item "))[2] == (
        "First item Second point",
        "List Bullet",
    )


@pytest.mark.parametrize("rest", ["The patient is well", "The client is well", "A patient is well"])
def test_a_removed_heading_does_not_pass_on_its_style(rest):
    heading = paragraph("The plan is new", style='<w:pStyle w:val="Heading1"/>')
    data = word_file(heading, paragraph("The patient is well"))
    assert styles(edited(data, text_of(data), rest)) == [(rest, "Normal")]


def test_text_typed_after_a_link_a_field_or_a_note_is_not_part_of_it():
    data = edited(edited(report(), "site", "site today"), "page 7", "page 7 only")
    assert looks(data)["today"] == looks(data)["See"]
    assert re.search(rb'"end"/>.*?only', parts(data)["word/document.xml"])
    noted = edited(word_file(paragraph("So it is.", NOTE)), ".", ". More")
    assert re.search(rb"footnoteReference.*More", parts(noted)["word/document.xml"])


def test_both_copies_of_a_text_box_change():
    data = edited(word_file(paragraph(text_box("old words"))), "old", "new")
    assert parts(data)["word/document.xml"].count(b"new words") == 2


def test_a_row_goes_with_its_line_and_a_table_with_its_last_row():
    assert len(opened(edited(report(), "Aspirin tablet\tlow\n", "")).tables[0].rows) == 2
    assert not opened(
        edited(report(), REPORT[REPORT.index("Drug") : REPORT.index("Bef")], "")
    ).tables


def test_a_new_line_with_a_tab_for_each_cell_is_a_new_row():
    table = opened(edited(report(), "low\n", "low\nIron\tnone\n")).tables[0]
    assert [cell.text for cell in table.rows[2].cells] == ["Iron", "none"] and len(table.rows) == 4
    assert ("Below", "Normal") in styles(edited(report(), "high\n", "high\nBelow\n"))


def test_the_line_after_a_heading_is_not_a_heading():
    assert styles(edited(report(), "report", "report\nNew\nLines"))[:3] == [
        ("Clinic report", "Heading 1"),
        ("New", "Normal"),
        ("Lines", "Normal"),
    ]


def test_a_line_in_place_of_the_first_row_is_not_in_the_table():
    data = edited(report(), "Drug\tDose", "Third")
    assert ("Third", "List Number") in styles(data) and len(opened(data).tables[0].rows) == 2


def test_a_picture_outlives_the_text_around_it():
    assert count(edited(report(), "Before after\n", ""), "w:drawing") == [1]


def test_what_cannot_be_kept_is_said():
    file = WordFile(report(), "a.docx")
    data, [loss] = file.with_text(REPORT.replace("Zinc\t", "Zinc "))
    assert "table cells" in loss and len(opened(data).tables[0].rows[2].cells) == 2
    data, [loss] = file.with_text(f"{REPORT}\x1b")
    assert "control characters" in loss and text_of(data) == REPORT
    files = parts(report())
    files["word/settings.xml"] = files["word/settings.xml"].replace(
        b"<w:zoom", b"<w:trackRevisions/><w:zoom"
    )
    signed = WordFile(repacked(files | {"_xmlsignatures/sig1.xml": b"<a/>"}), "a.docx")
    signature, tracking = signed.with_text(f"{REPORT}!").losses
    assert "signature" in signature and "Track Changes" in tracking


def test_a_new_file_has_a_paragraph_for_each_line():
    data, losses = WordFile.blank().with_text(" Dear <Zoë> & co,\n\n\tThanks 😀\n")
    assert [one.text for one in opened(data).paragraphs] == [
        " Dear <Zoë> & co,",
        "",
        "\tThanks 😀",
        "",
    ]
    assert not losses and not opened(data).core_properties.author


@pytest.mark.parametrize("seed", [*range(100), 706, 912, 1469, 2413, 2896])
def test_random_edits_give_their_text_and_keep_the_rest(seed):
    chance, text = random.Random(seed), REPORT
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 3, 10, 40])
        new = "".join(
            chance.choices(["", "xq", " ", "\n", "\t", "😀", "<&"], k=chance.randint(0, 3))
        )
        text = text[:start] + new + text[end:]
    data, losses = WordFile(report(), "a.docx").with_text(text)

    # Only a border that could not go is left over, and only a text box moves, with its anchor.
    got, wanted = (re.sub("[\t\n]", "", one) if losses else one for one in (text_of(data), text))
    assert got == wanted or ("\nAnchor\n" not in text and sorted(got) == sorted(wanted))
    assert count(data, *WITHOUT_TEXT) == count(report(), *WITHOUT_TEXT)
    body = opened(data).element.body
    assert not body.xpath("//w:tc[not(*[last()][self::w:p])] | //w:tbl[not(w:tr)] | //w:p/w:p")
    assert not body.xpath("//w:pPr[preceding-sibling::*] | //w:r/w:rPr[preceding-sibling::*]")
    before, after = looks(report()), looks(data)
    for line in set(REPORT.split("\n")) & set(text.split("\n")):
        for word in set(line.split()) & set(before):
            assert after[word] == before[word]


def with_main_part(xml):
    return repacked(parts(report()) | {"word/document.xml": xml})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"plain text", "not a Word file"),
        (lambda: report()[:5000], "damaged"),
        (lambda: report()[:2500] + bytes(40) + report()[2540:], "damaged"),
        (lambda: repacked({"content.xml": b"<a/>"}), "not a Word file"),
        (lambda: with_main_part(b"<w:document"), "damaged"),
        (lambda: with_main_part(b"<a>" * 5000 + b"</a>" * 5000), "damaged"),
        (lambda: with_main_part(b"<sheet/>"), "not a Word file"),
        (lambda: with_main_part(b" " * (33 << 20)), "limit is 32 MB"),
        (lambda: with_main_part(b"<p/>" * 3_000_001), "3,000,000 XML tags"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(OracleError, match=f"a.docx.*{cause}"):
        WordFile(make(), "a.docx")


def test_an_entity_cannot_bring_in_another_file(tmp_path):
    (tmp_path / "private.txt").write_text("sunshine")
    xml = parts(word_file(paragraph("a ENTITY")))["word/document.xml"].partition(b"?>")[2]
    declared = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    assert text_of(with_main_part(declared.encode() + xml.replace(b"ENTITY", b"&e;"))) == "a "
