"""What learning is given from mail, mailboxes and Markdown."""

import mailbox
import tracemalloc
from email.message import EmailMessage

import pytest

from oracle_desktop import Cancelled, OracleError
from oracle_desktop.formats import mail as mail_format
from oracle_desktop.formats.writing import own_texts

ME, ANN = "Sam Roe <sam@example.org>", "Ann <ann@example.net>"


@pytest.fixture
def texts(tmp_path):
    def read(data, name="a.eml"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else bytes(data))
        return list(own_texts(tmp_path / name))

    return read


def mail(body, subtype="plain", sender=ME, to=ANN, **headers):
    message = EmailMessage()
    for name, value in {"From": sender, "To": to, **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, subtype)
    return message


def mailbox_of(path, *messages):
    box = mailbox.mbox(path)
    for message in messages:
        box.add(message)
    box.close()
    return path


@pytest.mark.parametrize(
    "rest",
    [
        "-- \nSam Roe\nPartner",
        "--\nSam Roe",
        "Sent from my iPhone",
        "On Mon, 3 May 2021 at 10:00, Ann <ann@example.net>\nwrote:\n> Hers.\n>\n> More.",
        "On Monday, Ann wrote:\nHers, with no marks.",
        "Am 03.05.2021 um 10:00 schrieb Ann:\n> Hers.",
        "Ann <ann@example.net> writes:\n> Hers.",
        "-----Original Message-----\nHers.",
        "---- On Mon, 03 May 2021 Ann wrote ----\nHers.",
        "Von: Ann <ann@example.net>\nGesendet: Montag\n\nHers.",
        "De : Ann <ann@example.net>\nEnvoyé : lundi\n\nHers.",
        "---------- Forwarded message ---------\nHers.",
        "From: Ann Example-Longname <ann.example-longname@example.net>\nDate: Monday\n\nHers.",
    ],
)
def test_plain_mail_gives_only_its_writers_words(texts, rest):
    assert texts(mail(f"My own words.\n\n{rest}\n")) == ["My own words."]


@pytest.mark.parametrize(
    "rest",
    [
        '<div class="gmail_signature">Sam Roe<br>Partner</div>',
        '<div id="Signature">Sam</div><hr><div id="divRplyFwdMsg">Ann</div><div>Hers.</div>',
        '<pre class="moz-signature">Sam</pre>',
        '<div class="gmail_quote"><div>On Monday Ann wrote:</div><p>Hers.</p></div>',
        '<div>On Monday, Ann wrote:</div><blockquote type="cite">Hers.</blockquote>',
        "<p><b>From:</b> Ann<br>\n<b>Sent:</b> Monday</p><p>Hers.</p>",
        '<style>p { color: red }</style><!-- a note --><p style="display: none">Hidden</p>',
    ],
)
def test_html_mail_gives_only_its_writers_words(texts, rest):
    assert texts(mail(f"<div>My <b>ow</b>n\nwords.</div>{rest}", "html")) == ["My own words."]


def test_an_answer_between_quotations_is_kept(texts):
    assert texts(mail("On Monday, Ann wrote:\n> One?\nYes.\n> Two?\nNo.")) == ["Yes.\nNo."]
    [text] = texts(mail("<p>On Monday, Ann wrote:<blockquote>One?</blockquote>Yes.", "html"))
    assert text == "Yes."


def test_html_blocks_part_words_and_a_row_is_a_line(texts):
    cells = "<tr><td><p>Password</p></td>\n<td><div>tulip</div></td></tr><tr><td>a<td>b</tr>"
    body = f"Hi Ann<div>Thanks&nbsp;&amp; bye</div><ul><li>one<li>two</ul><table>{cells}</table>"
    assert texts(mail(body, "html")) == ["Hi Ann\nThanks & bye\none\ntwo\nPassword\ttulip\na\tb"]


def test_every_part_of_the_body_is_read_once_and_no_attachment(texts):
    message = mail("Before.")
    message.add_alternative("<p>Before.</p>", subtype="html")
    message.add_attachment(b"xx", "image", "png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    message.add_attachment("A file.", filename="notes.txt")
    message.add_attachment(mail("Hers.", sender=ANN))
    assert texts(message)[0].split() == ["Before.", "After."]


@pytest.mark.parametrize(
    ("label", "body"),
    [
        ("; charset=ISO-8859-1", b"I don\x92t go"),
        ("; charset=us-ascii", "I don’t go".encode()),
        ("", b"I don\x92t go"),
        ("; charset=utf-8; format=flowed", "I don’t \ngo".encode()),
        ("; charset=utf-8; format=flowed; delsp=yes", "I do \nn’t go".encode()),
    ],
)
def test_a_body_is_read_as_mailers_mean_it(texts, label, body):
    assert texts(f"Content-Type: text/plain{label}\n\n".encode() + body) == ["I don’t go"]


def test_a_mailbox_gives_each_message_that_its_owner_wrote(tmp_path):
    path = mailbox_of(
        tmp_path / "all.mbox",
        mail("Hers.", sender=ANN, to=ME),
        mail("Mine.\nFrom here on, too."),
        mail("An offer.", sender="shop@example.com", to="SAM@example.org"),
        mail("Mine, from work.", sender="Sam Roe <roe@example.com>", to="bo@example.com"),
    )
    assert list(own_texts(path)) == ["Mine.\nFrom here on, too.", "Mine, from work."]


def test_an_inbox_from_one_person_has_nothing_of_its_owners(tmp_path):
    path = mailbox_of(tmp_path / "in.mbox", *[mail("Hers.", "plain", ANN, ME, Delivered_To=ME)] * 2)
    with pytest.raises(OracleError, match="no text of its author's own"):
        list(own_texts(path))


def test_a_mailbox_that_could_be_either_persons_is_refused_unless_a_message_arrived(tmp_path):
    path = mailbox_of(tmp_path / "a.mbox", mail("Mine."), mail("Hers.", "plain", ANN, ME))
    with pytest.raises(OracleError, match="whose mailbox"):
        list(own_texts(path))
    mailbox_of(path, mail("Hers too.", "plain", ANN, ME, Received="by example.org"))
    assert list(own_texts(path)) == ["Mine."]


def test_a_label_says_who_the_owner_is(tmp_path):
    lists = [mail("Hers.", sender=ANN, to="list@example.net")] * 3
    path = mailbox_of(tmp_path / "a.mbox", *lists, mail("Mine.", X_Gmail_Labels="Opened,Sent"))
    assert list(own_texts(path)) == ["Mine."]


def test_a_bad_message_is_named_after_the_rest_are_read(tmp_path):
    odd = mail("Lost.")
    odd.set_param("charset", "no-such-thing")
    found = own_texts(mailbox_of(tmp_path / "a.mbox", odd, mail("Mine.")))
    assert next(found) == "Mine."
    with pytest.raises(OracleError, match=r"1 of its messages.*no-such-thing"):
        next(found)


def test_a_mailbox_is_read_a_message_at_a_time_and_can_be_cancelled(tmp_path):
    message = mail("Mine.")
    message.add_attachment(bytes(50_000), "image", "png")
    path = mailbox_of(tmp_path / "big.mbox", *[bytes(message)] * 60)
    tracemalloc.start()
    assert sum(1 for _ in own_texts(path)) == 60
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 2

    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        next(own_texts(path, stop))


def test_mail_past_a_limit_is_refused(texts, monkeypatch):
    nested = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(5000))
    with pytest.raises(OracleError, match="too many parts"):
        texts(nested.encode())
    with pytest.raises(OracleError, match="not a mailbox"):
        texts(b"Just words.", "a.mbox")
    monkeypatch.setattr(mail_format, "LARGEST_MESSAGE", 1 << 20)
    with pytest.raises(OracleError, match="limit is 1 MB"):
        texts(b"\n" + b"a" * (1 << 20))


def test_markdown_is_read_as_it_is_shown(texts):
    source = (
        "# A *title*\n\nSee [the site](http://x.org/a_b) now.\n\n> Hers.\n\n```\ncode\n```\n\n"
        "    more code\n\n| Password | tulip |\n|--|--|\n| a | b |\n"
    )
    assert texts(source.encode(), "a.md") == ["A title\nSee the site now.\nPassword\ttulip\na\tb\n"]
