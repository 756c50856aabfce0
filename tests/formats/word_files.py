"""Word files for the tests, and a description of one that does not use the code under test."""

import io
import struct
import zipfile
import zlib

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

_NAMESPACES = (
    nsdecls("w", "r")
    + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    + ' xmlns:v="urn:schemas-microsoft-com:vml"'
)
BY = 'w:id="9" w:author="Ann"'


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, style=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p><w:pPr>{style}</w:pPr>{runs}</w:p>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def text_box(text):
    box = (
        f"<w:pict><v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox></w:pict>"
    )
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="v">{box}</mc:Choice>'
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def _add_blocks(document, *blocks):
    for block in list(parse_xml(f"<w:body {_NAMESPACES}>{''.join(blocks)}</w:body>")):
        document.element.body.sectPr.addprevious(block)


def stored(document):
    document.save(result := io.BytesIO())
    return result.getvalue()


def word_file(*blocks):
    _add_blocks(document := docx.Document(), *blocks)
    return stored(document)


def _picture():
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(b"\0\0"))
    return io.BytesIO(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND"))


def report():
    """A file with one of everything. No two of its words are the same."""
    document = docx.Document()
    document.add_heading("Clinic report", 1)
    opening = document.add_paragraph("Take it with ")
    opening.add_run("wat").bold = True
    opening.add_run("ter").italic = True
    document.add_comment(opening.add_run(" every morning."), "Which day?", "Ann")
    document.add_paragraph("First item", "List Bullet")
    document.add_paragraph("Second point", "List Number")
    rows = [("Drug", "Dose"), ("Aspirin tablet", "low"), ("Zinc", "high")]
    for row, texts in zip(document.add_table(3, 2, "Table Grid").rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_paragraph("Before ").add_run().add_picture(_picture())
    document.paragraphs[-1].add_run("after")
    link = run("our site", '<w:u w:val="single"/>')
    _add_blocks(
        document,
        paragraph("See ", f'<w:hyperlink w:anchor="top">{link}</w:hyperlink>'),
        paragraph(
            "She ",
            f"<w:ins {BY}>{run('has never ')}</w:ins>",
            f"<w:del {BY}><w:r><w:delText>often </w:delText></w:r></w:del>",
            "smoked on page ",
            field("PAGE", "7"),
        ),
        paragraph(
            "Status ",
            f"<w:sdt><w:sdtContent>{run('much better')}</w:sdtContent></w:sdt>",
            "<w:r><w:tab/><w:t>tabbed</w:t><w:br/><w:t>broken</w:t></w:r>",
        ),
        paragraph("Anchor", text_box("Boxed note")),
        paragraph("Closing words", style='<w:jc w:val="right"/>'),
    )
    return stored(document)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(files):
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return result.getvalue()


def opened(data):
    return docx.Document(io.BytesIO(data))


def count(data, *tags):
    body = opened(data).element.body
    return [len(list(body.iter(qn(tag)))) for tag in tags]


def looks(data):
    """Return each word of a run, with the tags of its run's style and of what holds that run."""
    found = {}
    for text in opened(data).element.body.iter(qn("w:t")):
        styles = [style.tag for style in text.getparent().iterfind(f"{qn('w:rPr')}/*")]
        holders = [holder.tag for holder in text.iterancestors()]
        found |= dict.fromkeys((text.text or "").split(), (styles, holders))
    return found
