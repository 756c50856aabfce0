"""Runs the three networks of the converted speech model, and the voice detector."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oracle_desktop.neural.sessions import open_session
from oracle_desktop.neural.speech import layout
from oracle_desktop.neural.speech.description import VOICE_DETECTOR
from oracle_desktop.neural.speech.layout import ENCODER_SIZE, HEADS

_LONGEST_WAVE = 10_000.0
"""In frames: the scale of the slowest wave that encodes the distance between two frames."""


class SpeechModel:
    """A transducer. It keeps no state between calls, so threads may share it."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.pieces: list[str] = json.loads((folder / layout.PIECES).read_bytes())
        self._encoder = open_session(folder / layout.ENCODER, threads, pool_memory=False)
        self._predictor = open_session(folder / layout.PREDICTOR, 1)
        self._joint = open_session(folder / layout.JOINT, 1)

    def encode(self, features: np.ndarray) -> np.ndarray:
        """Turn (feature frames, mel bands) into (an eighth as many frames, 640)."""
        frames = np.arange(-(-len(features) // layout.SUBSAMPLING))
        last = len(frames) - 1
        # A row for each distance d from last to -last: sin and cos of d / 10000 ** (2k / size).
        rates = _LONGEST_WAVE ** -(np.arange(0, ENCODER_SIZE, 2) / ENCODER_SIZE)
        angles = np.outer(np.arange(last, -last - 1, -1), rates).astype(np.float32)
        inputs = {
            "features": features[None, None],
            "distances": np.dstack([np.sin(angles), np.cos(angles)]).reshape(-1, ENCODER_SIZE),
            "distance_rows": np.tile(last - (frames[:, None] - frames), (HEADS, 1, 1)),
        }
        return self._encoder.run(None, inputs)[0]

    def predict(self, pieces: Sequence[int], states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Read one more piece in each of (batch, state size). Return the outputs and new states."""
        return self._predictor.run(None, {"piece": np.array(pieces, np.int64), "state": states})

    def join(self, frame: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return log chances: (batch, pieces and then the blank), and (batch, durations)."""
        return self._joint.run(None, {"frame": frame, "predicted": predicted})


class VoiceDetector:
    """Follows one stream of 16 kHz sound, and says how likely each frame is to be speech."""

    FRAME = 512
    """Samples in a frame: 32 ms."""
    _OVERLAP = 64
    """Samples of the frame before that the network reads with each frame."""
    _MEMORY_SHAPE = (1, 1, 128)

    def __init__(self) -> None:
        self._session = open_session(VOICE_DETECTOR.checked_folder() / VOICE_DETECTOR.files[0], 1)
        self._hidden = self._cell = np.zeros(self._MEMORY_SHAPE, np.float32)
        self._tail = np.zeros(self._OVERLAP, np.float32)

    def __call__(self, frames: np.ndarray) -> np.ndarray:
        """Take the next (count, FRAME) samples, and return (count,) chances."""
        tails = np.vstack([self._tail, frames[:, -self._OVERLAP :]])
        self._tail = tails[-1]
        inputs = {"input": np.hstack([tails[:-1], frames]), "h": self._hidden, "c": self._cell}
        chances, self._hidden, self._cell = self._session.run(["speech_probs", "hn", "cn"], inputs)
        return chances.ravel()
