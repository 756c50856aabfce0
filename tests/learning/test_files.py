import mailbox
from contextlib import closing
from email.message import EmailMessage

import docx
import pytest

from oracle_desktop import Cancelled


def learned(oracle):
    return {word.lower() for word, _ in oracle.profile.words()}


def mail(body, subtype="plain"):
    message = EmailMessage()
    message["Subject"] = "heading"
    message.set_content(body, subtype, charset="iso-8859-1")
    return bytes(message)


def test_a_folder_of_every_kind(learner, tmp_path):
    folder = tmp_path / "my [old] writing"
    (folder / "deep").mkdir(parents=True)
    (folder / "a.TXT").write_text("alpha café\r\n", "utf-16")
    (folder / "deep" / "b.md").write_text(
        "# bravo\n[charlie](http://x.org)\n```\ncode\n```\n> quoted"
    )
    document = docx.Document()
    document.add_paragraph("delta")
    document.add_table(1, 1).cell(0, 0).text = "echo"
    document.save(folder / "c.docx")
    (folder / "d.eml").write_bytes(mail("foxtrot\n\nOn Monday, Sam wrote:\n> quoted\ngolf\n"))
    (folder / "e.eml").write_bytes(mail("hotel\n-----Original Message-----\nquoted\n"))
    (folder / "f.eml").write_bytes(mail("<p>india</p><blockquote>quoted</blockquote>", "html"))
    for name, data in [("g.pdf", b"%PDF"), ("h.docx", b"oops"), ("i.txt", b"\0\0"), ("j.txt", b"")]:
        (folder / name).write_bytes(data)

    report = learner.learn_files([folder, tmp_path / "gone.txt"])
    assert learned(learner) == set(
        "alpha café bravo charlie delta echo foxtrot golf hotel india".split()
    )
    assert (report.files, report.words) == (6, 10)
    causes = {
        "g.pdf": "not a .txt",
        "h.docx": "damaged",
        "i.txt": "not text",
        "j.txt": "no text",
        "gone.txt": "no such",
    }
    assert {
        path.name: causes[path.name] in reason for path, reason in report.skipped
    } == dict.fromkeys(causes, True)


def test_the_same_text_again_changes_nothing_and_an_addition_counts_once(learner, tmp_path):
    path = tmp_path / "queries.txt"
    path.write_text("cheap flights\ncheap flights\n")
    assert learner.learn_files([path]).words == 4
    path.write_text("cheap flights\r\ncheap flights\r\n", "utf-16")
    assert learner.learn_files([path]).words == 0
    path.write_text("cheap flights\ncheap flights\ncheap hotels")
    learner.learn_files([path])
    assert dict(learner.profile.words()) == {"cheap": 3, "flights": 2, "hotels": 1}


def test_a_cancelled_run_can_be_finished(learner, tmp_path):
    (tmp_path / "long.txt").write_text("one two three four five\n" * 40_000)

    def stop(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        learner.learn_files([tmp_path / "long.txt"], stop)
    assert 0 < dict(learner.profile.words())["one"] < 40_000
    learner.learn_files([tmp_path / "long.txt"])
    assert dict(learner.profile.words())["one"] == 40_000


STOCK = "Thank you for your patience."


def test_a_stock_paragraph_counts_once_for_each_mail_or_letter(learner, tmp_path):
    folder = tmp_path / "sent"
    folder.mkdir()
    for name in ("Anna", "Tom", "Lee"):
        (folder / f"{name}.eml").write_bytes(f"To: {name}@x.org\n".encode() + mail(STOCK))
        (folder / f"{name}.txt").write_text(f"Dear {name},\n{STOCK}")
    learner.learn_files([folder])
    assert dict(learner.profile.words())["patience"] == 6
    assert learner.learn_files([folder]).words == 0
    moved = folder.rename(tmp_path / "moved")
    assert learner.learn_files([moved]).words == 0
    (moved / "Tom.txt").write_text(f"Dear Tom,\n{STOCK}\nKind regards")
    assert learner.learn_files([moved]).words == 2


def test_what_format_1_learned_from_a_file_is_not_counted_again(learner, tmp_path):
    with learner.profile.writing() as (database, state):
        database.execute("INSERT INTO old_passages VALUES (?)", [state.digest(f"1 {STOCK}")])
    (tmp_path / "a.txt").write_text(f"{STOCK}\nKind regards")
    assert learner.learn_files([tmp_path / "a.txt"]).words == 2


def test_one_path_need_not_be_in_a_list(learner, tmp_path):
    (tmp_path / "a.txt").write_text(STOCK)
    assert learner.learn_files(str(tmp_path / "a.txt")).files == 1
    assert [path.name for path, _ in learner.learn_files("ab").skipped] == ["ab"]


def test_a_mailbox_in_a_folder_counts_each_mail_once(learner, tmp_path):
    folder = tmp_path / "mail"
    folder.mkdir()
    (folder / "call.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nsomeone else\n")
    for total in (3, 3, 4):
        with closing(mailbox.mbox(folder / "Sent.mbox")) as box:
            for number in range(len(box), total):
                box.add(f"From: sam@x.org\nTo: friend{number}@x.org\n".encode() + mail(STOCK))
        report = learner.learn_files([folder])
        assert dict(learner.profile.words())["patience"] == total
    assert [path.name for path, _ in report.skipped] == ["call.srt"]
    assert learner.learn_files([folder / "call.srt"]).words == 2


def test_a_password_in_a_word_table_is_not_learned(learner, tmp_path):
    document = docx.Document()
    cells = ["Site", "Password", "bank", "walnut", "mail", "marigold"]
    table = document.add_table(3, 2)
    for number, text in enumerate(cells):
        table.cell(*divmod(number, 2)).text = text
    document.add_paragraph(STOCK)
    document.save(tmp_path / "a.docx")
    learner.learn_files([tmp_path / "a.docx"])
    assert "patience" in learned(learner) and not {"walnut", "marigold"} & learned(learner)


def test_an_encoding_can_be_named(learner, tmp_path):
    (tmp_path / "a.txt").write_text("We met in Łódź.", "iso-8859-2")
    learner.learn_files([tmp_path / "a.txt"], encoding="iso-8859-2")
    assert "łódź" in learned(learner)


@pytest.mark.logs
def test_an_unforeseen_error_in_one_file_does_not_end_the_run(learner, tmp_path, monkeypatch):
    def read(path, *_):
        return [STOCK if path.name == "b.txt" else 1 / 0]

    monkeypatch.setattr("oracle_desktop.learning.files.own_texts", read)
    report = learner.learn_files([tmp_path / "a.txt", tmp_path / "b.txt"])
    assert report.words == 5 and "ZeroDivisionError" in report.skipped[0][1]
