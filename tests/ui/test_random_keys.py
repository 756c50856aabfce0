"""Random keys and commands through the real window, against a plain string."""

import os
import random
import re

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

STEPS = int(os.environ.get("RANDOM_KEYS", "3000"))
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


def test_random_keys(launch, tmp_path):
    chance, model, user = random.Random(0), Model(), launch(tmp_path / "a.txt")
    user.set(auto_space=False, auto_capitals=False, auto_i=False, space_after_marks=False)
    memory = []
    for step in range(STEPS):
        model.act(user, chance, tmp_path / "a.txt")
        QApplication.processEvents()
        text = model.before + model.after
        assert user.text == text == user.editor.document().toRawText().replace("\u2029", "\n"), step
        assert user.editor.mirror.words == len(text.split())
        if step % 1000 == 0:
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            used = psutil.Process().memory_info()  # Less the pages of mapped databases.
            memory.append((used.rss - getattr(used, "shared", 0)) >> 20)
    print("Megabytes after each thousand steps:", *memory)
