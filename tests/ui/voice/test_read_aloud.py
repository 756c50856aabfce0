"""Reading aloud, through the engine that Qt provides for tests: it is silent, and reports words."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QByteArray, QDataStream, QIODevice, QLocale, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtTextToSpeech import QTextToSpeech, QVoice
from PySide6.QtWidgets import QApplication

from oracle_desktop.text.sentences import sentences
from oracle_desktop.ui.editor.marks import Kind
from oracle_desktop.ui.voice import read_voices
from oracle_desktop.ui.voice.reader import voices

REAL_ENGINES = read_voices.ENGINES
READ, SENTENCE, SUGGESTION = "Ctrl+Shift+R", "Ctrl+Shift+T", "Ctrl+Shift+H"


@pytest.fixture
def engines(qapp, monkeypatch):
    def allow(*names):
        monkeypatch.setattr(read_voices, "ENGINES", names)
        read_voices.synthesizer.cache_clear()

    yield allow
    read_voices.synthesizer.cache_clear()


@pytest.fixture
def engine(engines):
    engines("mock")
    return read_voices.synthesizer().engine


@pytest.fixture
def said(engine, user):
    user.set(speech_rate=10)
    words = []
    engine.sayingWord.connect(lambda word, *_: words.append(word))
    return words


def finish(user):
    user.wait(lambda: not user.window.reader.reading)


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Lee gave 2.5 mg, e.g. at night.", "“Why?” she asked.", "(No idea!)", "Fine"],
        ["A line that was\nwrapped by hand.", "A heading", "1. An item.", "- Another"],
    ],
)
def test_sentences(parts):
    for gap in (" \n", "\n\n* * *\n"):
        text = gap.join(parts)
        assert [text[start:end] for start, end in sentences(text)] == parts


def test_the_document_is_read_with_each_word_marked(user, engine, said):
    user.paste("One 😀 two. Three\n\n---\nFour")
    user.window.reader.read_sentence()
    user.window.reader.stop()
    marked = []
    engine.sayingWord.connect(
        lambda *_: marked.extend(m.text for m in user.editor.marks[Kind.SPOKEN])
    )
    said.clear()
    user.press(READ)
    finish(user)
    assert said == marked == ["One", "two", "Three", "Four"]
    assert not user.editor.marks[Kind.SPOKEN] and user.editor.textCursor().atEnd()


@pytest.mark.parametrize(
    ("selection", "key", "words"),
    [
        ((4, 12), READ, "two Red"),
        ((14, 14), READ, "Red fox End"),
        ((14, 14), SENTENCE, "Red fox"),
        ((8, 8), SENTENCE, "One two"),
        ((23, 23), SENTENCE, "End"),
        ((14, 14), "Ctrl+Shift+A", "One two Red fox End"),
    ],
)
def test_what_each_key_reads(user, said, selection, key, words):
    user.paste("One two. Red fox. End. ")
    user.editor.select(*selection)
    user.press(key)
    finish(user)
    assert said == words.split()


def test_suggestions_are_said_in_turn_and_not_taken(user, said):
    user.type("Thank yo")
    for _ in range(2):
        user.press(SUGGESTION)
        finish(user)
    assert said == ["1", user.offered[0], "2", user.offered[1]] and user.text == "Thank yo"


def test_the_suggestion_under_the_pointer_is_said_if_that_is_set(user, said):
    user.type("Thank yo")
    for wanted in (False, True):
        user.set(read_pointed=wanted)
        enter = QEnterEvent(QPointF(), QPointF(), QPointF())
        QApplication.sendEvent(user.window.completer.bar.chips[1], enter)
        finish(user)
        assert said == user.offered[1:2] * wanted


@pytest.mark.parametrize("key", ["Esc", READ, "Ctrl+N"])
def test_reading_stops(user, engine, said, key):
    user.paste("Many words. " * 200)
    editor = user.editor
    user.press(READ)
    user.wait(lambda: said)
    user.press(key)
    assert not (user.window.reader.reading or editor.marks[Kind.SPOKEN])
    assert engine.state() == QTextToSpeech.State.Ready


def test_reading_follows_edits_and_skips_markdown_marks(launch, engine, tmp_path):
    user, said = launch(tmp_path / "a.md"), []
    engine.sayingWord.connect(lambda word, *_: said.append(word))
    user.paste("First. Old [link](http://site).")
    user.press(READ, settle=False)
    user.editor.replace([(0, 0, "Before. "), (7, 10, "New")])
    finish(user)
    assert said == ["First", "New", "link"]


def test_what_is_read_stays_on_screen(user, said):
    user.paste("Top" + "\n" * 200 + "Bottom" + "\n" * 200)
    user.press(READ)
    finish(user)
    first, last = user.editor.visible_span()
    assert said == ["Top", "Bottom"] and first <= 203 <= last


def test_voice_and_speed_are_settings(user, engine):
    assert {"Anne", "Bob"} < set(voices())
    user.set(voice="Anne", speech_rate=-5)
    user.window.reader.say("Hello")
    assert (engine.voice().name(), engine.rate()) == ("Anne", -0.5)
    user.set(voice="One that was removed")
    user.window.reader.say("Hello")
    assert engine.voice().name() == next(iter(voices())) != "Anne"
    user.window.reader.stop()


def test_an_engine_that_fails_says_so_and_is_replaced(user, engine):
    user.paste("Many words. " * 50)
    user.press(READ)
    engine.stateChanged.emit(QTextToSpeech.State.Error)
    assert "Reading aloud stopped" in user.notices and not user.window.reader.reading
    user.press(READ)
    assert read_voices.synthesizer().engine is not engine and user.window.reader.reading


def test_no_voice_gives_a_message(user, engines):
    engines("one that is not installed")
    user.type("Hello")
    user.press(READ)
    assert "no voice" in user.notices and not user.window.reader.reading and voices() == {}


def test_a_dispatcher_on_the_network_is_never_started(engines, monkeypatch):
    started = []
    monkeypatch.setattr(QTextToSpeech, "availableEngines", lambda: ["speechd", "sapi"])
    monkeypatch.setattr(
        read_voices,
        "_start",
        lambda name: started.append(name) or read_voices.Synthesizer(None, {}),
    )
    engines(*REAL_ENGINES)
    monkeypatch.setenv("SPEECHD_ADDRESS", "inet_socket:speech.invalid:6560")
    assert voices() == {} and started == []
    monkeypatch.delenv("SPEECHD_ADDRESS")
    assert voices() == {} and started == ["speechd"]


def test_only_the_dispatchers_local_modules_give_voices(qapp):
    class Dispatcher:
        def engine(self):
            return "speechd"

        def voice(self):
            return dispatcher_voice("Cloud", "gtts-generic")

        def allVoices(self, _):
            return [
                self.voice(),
                dispatcher_voice("Far", "festival"),
                dispatcher_voice("Near", "pico"),
            ]

    assert list(read_voices._local_voices(Dispatcher(), QLocale("en_US"))) == ["Near"]


def dispatcher_voice(name, module):
    stored, voice = QByteArray(), QVoice()
    stream = QDataStream(stored, QIODevice.OpenModeFlag.WriteOnly)
    stream.writeQString(name)
    stream.writeQString("en_US")
    stream.writeInt64(0)
    stream.writeQVariant(QByteArray(module.encode()))
    QDataStream(stored) >> voice
    return voice


def test_the_window_starts_without_the_speech_module():
    code = (
        "import sys, oracle_desktop.ui.shell.window; print('PySide6.QtTextToSpeech' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
