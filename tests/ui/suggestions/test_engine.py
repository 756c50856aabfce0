"""Suggestions go on, whatever breaks beneath them."""

import threading

import pytest

from oracle_desktop import Oracle
from oracle_desktop.storage.log import log_path


@pytest.mark.logs
def test_an_unexpected_error_is_reported_once_and_suggestions_go_on(user, monkeypatch):
    def broken(self, text, *_, **__):
        raise ZeroDivisionError(text)

    messages = []
    user.window.engine.suggestions.noticed.connect(messages.append)
    with monkeypatch.context() as patch:
        patch.setattr(Oracle, "suggest", broken)
        user.type("Confidential")
        user.type(" words")
        user.wait(lambda: "ZeroDivisionError" in user.notices)
        assert user.offered == []
    user.type(" ")
    assert len(user.offered) == 5 and len(messages) == 1
    assert "Suggesting" in log_path().read_text() and "Confidential" not in log_path().read_text()


@pytest.mark.parametrize("part", ["LanguageModel.__init__", "Reader.next_after_each"])
@pytest.mark.logs
def test_a_failing_context_model_leaves_the_ngram(with_context_model, launch, monkeypatch, part):
    def broken(*_):
        raise RuntimeError

    monkeypatch.setattr(f"oracle_desktop.neural.language.runtime.{part}", broken)
    user = launch()
    user.wait(lambda: user.type("A ") or "n-gram is working alone" in user.notices)
    user.type("Thank you very mu")
    assert user.offered[0] == "much"


def test_no_engine_is_closed_under_the_running_thread(user, monkeypatch):
    inside, release, events = threading.Event(), threading.Event(), []
    suggest, close = Oracle.suggest, Oracle.close

    def slow(self, *arguments, **options):
        if not inside.is_set():
            inside.set()
            release.wait()
            events.append("served")
        return suggest(self, *arguments, **options)

    monkeypatch.setattr(Oracle, "suggest", slow)
    monkeypatch.setattr(Oracle, "close", lambda self: events.append("closed") or close(self))
    user.type("T", settle=False)
    user.wait(inside.is_set)
    user.window.engine.reopened.connect(lambda: threading.Timer(0.2, release.set).start())
    user.window.engine.reopen()
    user.settle()
    assert events == ["served", "closed"] and "error" not in user.notices


def test_the_spelling_setting_reaches_the_bar(user):
    user.set(spelling="british")
    user.type("My favo")
    assert user.offered[0] == "favourite"
