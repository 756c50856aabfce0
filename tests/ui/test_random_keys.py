"""Random keys and commands through the real window.

The first test checks the text against a plain string. The second turns every feature on, and checks
what must hold whatever they write. `RANDOM_KEYS` sets the number of steps. `RANDOM_KEYS_MODELS`
names a home folder whose installed models are then used too.
"""

import os
import random
import re
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from oracle_desktop.cli.models import MODELS
from oracle_desktop.speech.dictated import as_dictated
from oracle_desktop.storage.log import log_path
from oracle_desktop.ui.pointer.keyboard import KeyButton
from oracle_desktop.ui.pointer.keys import Stroke
from oracle_desktop.ui.voice.dictation import microphones
from tests.models import link_model
from tests.speech.voices import phrase, with_pauses

STEPS = int(os.environ.get("RANDOM_KEYS", "2000"))
LETTERS = "etaoinshrdlu" * 3 + " " * 10 + "\n.,'T😀é\xa0"
HARMLESS = ["Esc", "Ctrl+I", "Ctrl+=", "Ctrl+0", "Ctrl+Shift+C", "Ctrl+Shift+P", "Ctrl+Shift+Space"]
WORD_BEFORE = re.compile(r"(?:[^\W\d_]+'?)*\Z")
WORD_AFTER = re.compile(r"(?:'?[^\W\d_]+)*")


class Model:
    """The text on each side of the caret."""

    before = after = ""

    def act(self, user, chance, path):
        roll = chance.random()
        if roll < 0.70:
            user.type(letter := chance.choice(LETTERS), settle=False)
            self.before += letter
        elif roll < 0.90:
            self.move(
                user,
                chance.choice(
                    ["Left", "Right", "Backspace", "Del", "Left", "Ctrl+Home", "Ctrl+End"]
                ),
            )
        elif roll < 0.93:
            self.take(user, chance)
        elif roll < 0.95:
            QApplication.clipboard().setText(
                text := chance.choice(["teh watter ", "a\nb", "😀 Dr. "])
            )
            user.press("Ctrl+V", settle=False)
            self.before += text
        elif roll < 0.96 and user.editor.document().isUndoAvailable():
            user.press("Ctrl+Z", "Ctrl+Shift+Z", settle=False)
            self.return_caret(user)
        elif roll < 0.995:
            user.press(chance.choice(HARMLESS), settle=False)
            user.editor.setFocus()
        else:
            self.command(user, chance, path)

    def return_caret(self, user):
        user.editor.move_to(len(self.before.encode("utf-16-le")) // 2)

    def move(self, user, key):
        user.press(key, settle=False)
        text, caret = self.before + self.after, len(self.before)
        start = {
            "Left": caret - 1,
            "Backspace": caret - 1,
            "Right": caret + 1,
            "Ctrl+Home": 0,
            "Ctrl+End": len(text),
        }
        place = max(0, start.get(key, caret))
        self.before, self.after = (
            text[:place],
            text[{"Backspace": caret, "Del": caret + 1}.get(key, place) :],
        )

    def take(self, user, chance):
        user.settle()
        typed = WORD_BEFORE.search(self.before[-60:])[0]
        if typed and user.offered and "''" not in typed:
            tail = (
                WORD_AFTER.match(self.after)[0]
                if typed[-1] != "'"
                else re.match(r"(?:[^\W\d_]+(?:'(?=[^\W\d_]))?)*", self.after)[0]
            )
            if tail:  # Whether that goes too depends on how the typing began.
                return
            user.press(f"Alt+{(number := chance.randrange(len(user.offered))) + 1}", settle=False)
            self.before = (
                self.before.removesuffix(typed) + user.window.completer.suggestions[number].text
            )

    def command(self, user, chance, path):
        roll = chance.random()
        if roll < 0.4:
            user.press("Ctrl+S")
            assert path.read_text("utf-8") == self.before + self.after
        elif roll < 0.6:
            user.press("Ctrl+D")
            user.window.review.close()
            self.return_caret(user)
        elif roll < 0.8:
            user.press("Ctrl+N", "Ctrl+W")
        else:  # Reloading is the one thing that empties the undo history, which grows by design.
            user.editor.load("")
            self.before = self.after = ""


@pytest.fixture(autouse=True)
def models(home):
    if source := os.environ.get("RANDOM_KEYS_MODELS"):
        for model in MODELS:
            link_model(model, Path(source), home)


def soak(user, steps):
    """Yield the number of each step, and check after it that the window is sound."""
    memory = []
    for step in range(steps):
        yield step
        QApplication.processEvents()
        text = user.text
        assert text == user.editor.document().toRawText().replace("\u2029", "\n"), step
        assert user.editor.mirror.words == len(text.split())
        assert not log_path().exists(), log_path().read_text("utf-8")
        if step % 1000 == 0:
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            used = psutil.Process().memory_info()  # Less the pages of mapped databases.
            memory.append((used.rss - getattr(used, "shared", 0)) >> 20)
    print("Megabytes after each thousand steps:", *memory)


def test_random_keys(launch, tmp_path):
    chance, model, user = random.Random(0), Model(), launch(tmp_path / "a.txt")
    user.set(auto_space=False, auto_capitals=False, auto_i=False, space_after_marks=False)
    for step in soak(user, STEPS):
        model.act(user, chance, tmp_path / "a.txt")
        assert user.text == model.before + model.after, step


PIECES = [
    *("i think ", "teh watter ", "um, ", "twenty five ", "Dr. ", "and", "so,we ", "😀", ". ", "\n"),
    *("\n- ", "\n1. ", "\n- [ ] ", "\n# ", "\n```\n", "**", "`", "\t", "\t"),
]
EDITING_KEYS = [
    *("Left", "Right", "Up", "Down", "Home", "Ctrl+End", "Shift+Left", "Shift+Up", "Backspace"),
    *("Del", "Ctrl+Backspace", "Shift+Backtab", "Shift+Return", "Alt+1", "Alt+2", "Alt+6", "Esc"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+X", "Ctrl+V", "Ctrl+G", "Ctrl+Return"),
]
VOICE_KEYS = ["Ctrl+Shift+R", "Ctrl+Shift+T", "Ctrl+Shift+H", "Ctrl+F12"]
SAID = ["New paragraph. Thank you.", "Fresh bread comma please.", "Scratch that."]
SETTINGS = {
    "line_spacing": (100, 130, 220),
    "line_width": (30, 80),
    "theme": ("light", "dark"),
    "keyboard": (False, True),
    "bar": ("inline", "docked"),
    "private": (False, True),
}


class EveryFeature:
    def __init__(self, user, oracle, path):
        self.user, self.oracle, self.path, self.chance = user, oracle, path, random.Random(1)
        self.weights = {
            self.type: 45,
            self.press: 42,
            self.write_snippet: 3,
            self.tap_the_keyboard: 4,
            self.replace: 2,
            self.review: 1,
            self.dictate: 3,
            self.change_a_setting: 1,
            self.save: 1,
            self.undo_all_and_begin_again: 1,
        }

    def act(self):
        self.user.editor.setFocus()
        self.chance.choices([*self.weights], self.weights.values())[0]()

    def type(self):
        self.user.type(self.chance.choice(PIECES), settle=False)

    def press(self):
        self.user.press(self.chance.choice(EDITING_KEYS + VOICE_KEYS), settle=False)

    def write_snippet(self):
        self.user.editor.write_snippet("Dear {name}{title},\n- {date} {name}")

    def tap_the_keyboard(self):
        keys = [key for key in self.user.window.findChildren(KeyButton) if key.isVisible()]
        if keys := [key for key in keys if isinstance(key.key.does, Stroke)]:
            self.chance.choice(keys).click()

    def dictate(self):
        """Deliver a phrase as the recogniser would, with its first word in doubt."""
        said = phrase(self.chance.choice(SAID), doubts={0: ["Knew", "Gnu"]})
        tidy = partial(self.oracle.clean, punctuation=True, capitals=True, dictating=True)
        for dictated in as_dictated([said], tidy, self.oracle.listener.terms().is_ordinary):
            self.user.window.dictation.caret.receive(self.user.editor, time.monotonic(), dictated)

    def replace(self):
        bar = self.user.window.find_bar
        self.user.press("Ctrl+R", settle=False)
        self.user.type(self.chance.choice(["e", "an", " ", "😀", "`"]), settle=False)
        bar.replacement.setText(self.chance.choice(["", "é", "- "]))
        bar.keep_case.toggle()
        self.chance.choice([bar.replace, bar.replace_all, bar.dismiss])()

    def review(self):
        review = self.user.window.review
        self.user.window.clean_up()
        self.user.settle()
        for _ in range(3):
            if review.pending and not self.user.editor.hasFocus():
                self.user.press(
                    self.chance.choice(["1", "Return", "Del", "Backspace"]), settle=False
                )
        review.close()

    def change_a_setting(self):
        name = self.chance.choice([*SETTINGS])
        self.user.window.preferences.set(**{name: self.chance.choice(SETTINGS[name])})

    def save(self):
        text = self.user.text
        assert self.user.editor.save() and self.path.read_text("utf-8") == text

    def undo_all_and_begin_again(self):
        editor, text, undone = self.user.editor, self.user.text, 0
        while editor.document().isUndoAvailable():
            editor.undo()
            undone += 1
        assert editor.text() == ""
        for _ in range(undone):
            editor.redo()
        assert editor.text() == text
        editor.load("")


def test_every_feature_at_random(launch, oracle, tmp_path):
    user = launch(tmp_path / "a.md")
    user.set(remove_fillers=True, write_numbers=True, spoken_punctuation=True, speech_rate=10)
    features = EveryFeature(user, oracle, tmp_path / "a.md")
    for _ in soak(user, STEPS // 3):
        features.act()
    features.undo_all_and_begin_again()


@pytest.mark.skipif("RANDOM_KEYS_MODELS" not in os.environ, reason="needs the installed models")
def test_random_keys_while_dictating(launch, sound_server, tmp_path):
    """The real model listens to a virtual microphone, and writes between the keys."""
    chance, user = random.Random(2), launch(tmp_path / "a.md")
    microphone, speech = sound_server.plug("Soak"), with_pauses(*SAID, "It is late.")
    user.wait(microphones)
    user.press("F12", settle=False)
    player, phrases = sound_server.play(speech), []
    user.window.dictation.caret.emptied.connect(lambda: phrases.append(None))
    for step in soak(user, STEPS):
        if player.poll() is not None:
            player = sound_server.play(speech)
        if chance.random() < 0.5:
            user.type(chance.choice(LETTERS), settle=False)
        else:
            user.press(chance.choice(EDITING_KEYS), settle=False)
        if step % 1000 == 0:
            user.editor.load("")
    assert user.window.dictation.is_on() and phrases
    user.window.dictation.stop()
    sound_server.unplug(microphone)
