"""`python -m benchmarks.speech.window FOLDER`: delay, key to paint and memory while dictating.

The first recordings of FOLDER are played into the real window through a virtual microphone. The
models are those that are installed; the profile is empty but for the folder's `terms.txt`.
`--minutes` also transcribes recordings of those lengths with the command, for time and memory.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
import wave
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.speech.devices import SoundServer
from benchmarks.speech.errors import Clip, read_clips
from benchmarks.speed.runner import run
from benchmarks.speed.window_jobs import Bench
from benchmarks.table import print_table
from oracle_desktop import Oracle
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.neural.speech.runtime import VoiceDetector
from oracle_desktop.speech.pauses import LIVE
from oracle_desktop.speech.samples import SAMPLE_RATE

_AFTER_A_CLIP = 3000
"""Milliseconds of silence, in which all of a clip's text should come."""


def up_to_last_word(samples: np.ndarray) -> np.ndarray:
    frame = VoiceDetector.FRAME
    chances = VoiceDetector()(samples[: len(samples) // frame * frame].reshape(-1, frame))
    return samples[: (np.flatnonzero(chances > 0.5)[-1] + 1) * frame]


class Dictating(Bench):
    def dictate(self, server: SoundServer, clips: list[Clip]) -> None:
        editor, edits, delays = self._window.tabs.current, [], []
        editor.edited.connect(lambda *_: edits.append(time.perf_counter()))
        self._window.dictation.toggle()
        for clip in clips:
            player = server.play(up_to_last_word(clip.samples))
            self._until(lambda player=player: player.poll() is not None)  # type: ignore[misc]
            ended = time.perf_counter()
            self._pause(_AFTER_A_CLIP)
            delays.append(1000 * (edits[-1] - ended))
        for name, pause in (("last word", 0), (f"end of a {LIVE.pause} s pause", LIVE.pause)):
            for kind, delay in (("median", float(np.median(delays))), ("longest", max(delays))):
                self.rows[f"{name} to text, {kind}"] = {"ms": delay - 1000 * pause}
        server.play(np.concatenate([clip.samples for clip in clips]))
        self._type("while dictating")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        self.rows["the window, dictating"] = {"peak MB": peak}
        self._window.shut_down()


def transcribe(clips: list[Clip], minutes: int, home: Path) -> dict[str, float]:
    path, sound = home / "long.wav", np.concatenate([clip.samples for clip in clips])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for _ in range(round(minutes * 60 * SAMPLE_RATE / len(sound))):
            file.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return run([sys.executable, "-m", "oracle_desktop", "transcribe", str(path)], home)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=12, help="default: %(default)s")
    parser.add_argument("--minutes", type=int, nargs="*", default=[])
    arguments = parser.parse_args()
    SPEECH_MODEL.require_installed()
    models = [model.folder for model in (SPEECH_MODEL, CONTEXT_MODEL) if model.is_installed()]
    with tempfile.TemporaryDirectory() as name, SoundServer() as server:
        home = Path(name)
        os.environ.update(ORACLE_DESKTOP_HOME=name, LAUNCHED=str(time.time()))
        for folder in models:
            (home / folder.name).symlink_to(folder)
        with Oracle() as oracle:
            terms = (arguments.folder / "terms.txt").read_text("utf-8").splitlines()
            oracle.profile.add_words(terms)
        server.plug("Microphone")
        _application = QApplication([])
        clips = read_clips(arguments.folder, arguments.clips)
        # These come first: a child's peak memory starts from its parent's.
        rows = {
            f"transcribe {count} min": transcribe(clips, count, home) for count in arguments.minutes
        }
        bench = Dictating(home)
        bench.dictate(server, clips)
    print_table(bench.rows | rows)


if __name__ == "__main__":
    main()
