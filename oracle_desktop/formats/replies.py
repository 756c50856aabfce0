"""Parts the writer's own words from the quotations and signatures in the body of a mail."""

import re

_QUOTED = re.compile(r"^[ \t]*>.*\n?", re.MULTILINE)
_ATTRIBUTION = re.compile(
    r"^(?:On|Am|Le|El|Op|Il) [^\n]{4,200}(?:\n(?!On )[^\n]{0,200})?"
    r"\b(?:wrote|schrieb|a écrit|escribió|schreef|ha scritto)\b[^\n:]{0,100}:[ \t]*$"
    r"|^[^\n]{0,100}<[^\s@<>]+@[^\s<>]+> (?:wrote|writes):[ \t]*$",
    re.MULTILINE,
)
_OTHERS_TEXT = re.compile(
    r"^(?:-{1,40} ?(?:Original|Forwarded) message|Begin forwarded message|_{20,}$|-- ?$"
    r"|(?:Sent from (?:my|Mail for|Outlook|Yahoo Mail)|Get Outlook for)\b[^\n.]{0,30}$"
    r"|-{2,40} ?On [^\n]{4,200} wrote ?-{2,40}$"
    r"|\*?(?:From|Von|De|Van|Da|Från|Fra) ?:[^\n]+\n+"
    r"\*?(?:Sent|Date|To|Subject|Gesendet|Envoyé|Enviado(?: el)?|Verzonden|Inviato|Skickat|Sendt)"
    r" ?:)",
    re.MULTILINE | re.IGNORECASE,
)
_WRAPPED = re.compile(r"^(?!>)(.{55,79})\n(?![\s>]|[-*•] |-- ?$|\d+[.)] |Sent: )", re.MULTILINE)
_FLOWED = re.compile(r"^(?!>|-- $)(.*) \n(?!>)", re.MULTILINE)

# These three are found in an element's class or id.
_SIGNATURE = re.compile("signature", re.IGNORECASE)
_QUOTATION = re.compile("(?:gmail|yahoo|protonmail)_quote|moz-(?:cite-prefix|forward-container)")
_OTHERS_FOLLOW = re.compile(r"divRplyFwdMsg|appendonsend|OLK_SRC_BODY_SECTION|reference-message")
_HIDDEN = re.compile(r"display: *none")
_UNREAD = {"style", "script", "head", "title"}
_CELLS = {"td", "th"}
_BLOCKS = {
    *"address article br dd div dl dt footer header hr li ol p pre section table tr ul".split(),
    *(f"h{level}" for level in range(1, 7)),
}


def own_words(body: str) -> str:
    """Return `body` without quoted lines, and without all that follows a signature or a header."""
    body = _OTHERS_TEXT.split(body, maxsplit=1)[0]
    if not _QUOTED.search(body):  # Then all that follows the attribution is the quotation.
        body = _ATTRIBUTION.split(body, maxsplit=1)[0]
    return _QUOTED.sub("", _ATTRIBUTION.sub("", body)).strip()


def unflowed(text: str, *, flowed: bool, delete_space: bool) -> str:
    """Join the lines that a mailer wrapped, which a flowed message marks with a last space."""
    if flowed:
        return _FLOWED.sub(r"\1" if delete_space else r"\1 ", text)
    return _WRAPPED.sub(lambda line: line[0] if "From:" in line[1] else f"{line[1]} ", text)


def html_text(source: str) -> str:
    """Return the text as a browser lays it out, with a table row a line and tabs between cells.

    Signatures are left out, and a quotation leaves one quoted line in its place.
    """
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = html.document_fromstring(f"<html><p></p>{source}".encode(errors="replace"), parser)
    walk = etree.iterwalk(page, events=("start", "end"))
    parts: list[str] = []
    for event, element in walk:
        marks = f"{element.get('class', '')} {element.get('id', '')}"
        if _OTHERS_FOLLOW.search(marks):
            break
        if element.tag in _BLOCKS:
            parts.append("\n")
        elif element.tag in _CELLS:
            parts.append("\t")
        text = element.tail
        if event == "start":
            text = element.text
            quoted = element.tag == "blockquote" or _QUOTATION.search(marks)
            hidden = element.tag in _UNREAD or _HIDDEN.search(element.get("style", ""))
            if quoted or hidden or _SIGNATURE.search(marks):
                text = ""
                parts.append("\n>\n" if quoted else " ")
                walk.skip_subtree()
        preformatted = event == "start" and element.tag == "pre"
        parts.append(text or "" if preformatted else re.sub(r"\s+", " ", text or ""))
    return re.sub(r"[ \t\n]+", _one_break, "".join(parts))


def _one_break(gap: re.Match[str]) -> str:
    """Cells of one row meet in a tab on each side, whatever paragraphs they hold."""
    if "\t\t" in gap[0].replace(" ", ""):
        return "\t"
    return "\n" if "\n" in gap[0] else " "
