import time

from oracle_desktop.storage import drafts
from oracle_desktop.storage.drafts import Drafts, Origin


def recovered(first):
    first.close()
    second = Drafts()
    found = second.recover()
    second.close()
    return found


def test_names_differ_and_keep_their_order_on_a_coarse_clock(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1)
    names = [drafts.new_name() for _ in range(50)]
    assert names == sorted(set(names))


def test_a_slow_write_does_not_undo_a_later_one():
    store = Drafts()
    slow = store.writing("a", Origin(), "old".encode("utf-16-le"))
    store.writing("a", Origin(), "new".encode("utf-16-le"))()
    slow()
    assert [draft.text for draft in recovered(store)] == ["new"]


def test_a_word_file_stays_with_its_draft_through_several_crashes_and_goes_with_it(home):
    store = Drafts()
    store.writing("a", Origin(word=b"PK"), b"")()
    store.writing("b", Origin(word=b"PK"), b"")()
    store.removal("b")()
    for _ in range(2):
        assert [draft.origin.word for draft in recovered(store)] == [b"PK"]
    assert sorted(path.name for path in home.glob("drafts/*/*")) == ["a.docx", "a.draft"]
