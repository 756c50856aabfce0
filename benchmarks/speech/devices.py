"""A private PulseAudio server with virtual microphones, for the benchmark and the tests."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

import numpy as np

from oracle_desktop.speech.samples import SAMPLE_RATE

_RAW = "--raw", "--format=float32le", f"--rate={SAMPLE_RATE}", "--channels=1", "--latency-msec=40"
_PATIENCE = 20


class SoundServer:
    """What is played in its one room, from this process too, is heard by its microphones.

    Entering points this process at it, even where PulseAudio is missing and it cannot run.
    """

    available = all(map(shutil.which, ("pulseaudio", "pactl", "pacat")))

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp())
        socket = self._folder / "socket"
        os.environ.update(PULSE_SERVER=f"unix:{socket}", QT_AUDIO_BACKEND="pulseaudio")
        self._processes: list[subprocess.Popen[bytes]] = []
        if self.available:
            modules = (
                "module-null-sink sink_name=room norewinds=1",
                f"module-native-protocol-unix socket={socket} auth-anonymous=1",
            )
            command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
            private = dict.fromkeys(
                ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder)
            )
            private["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
            self._spawn(
                [*command, *(f"--load={module}" for module in modules)], os.environ | private
            )
            deadline = time.monotonic() + _PATIENCE
            while not socket.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self._processes):
            process.terminate()
            process.wait()
        shutil.rmtree(self._folder)

    def plug(self, name: str) -> str:
        """Add a microphone, and return the handle that unplugs it."""
        options = f"source_name={name}", f"source_properties=device.description={name}"
        handle = self.control("load-module", "module-remap-source", "master=room.monitor", *options)
        self.control("set-default-source", name)
        return handle

    def unplug(self, handle: str) -> None:
        self.control("unload-module", handle)

    def play(self, samples: np.ndarray) -> subprocess.Popen[bytes]:
        clip = self._folder / f"clip{len(self._processes)}"
        samples.astype("<f4").tofile(clip)
        return self._spawn(["pacat", "--device=room", *_RAW, str(clip)])

    def control(self, *arguments: str) -> str:
        return subprocess.check_output(["pactl", *arguments], text=True).strip()

    def _spawn(
        self, command: list[str], env: dict[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        self._processes.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
        return self._processes[-1]
