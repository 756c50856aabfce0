"""Cuts a stream of sound into utterances at its pauses, and drops silence and noise.

A voice detector scores each 32 ms frame. An utterance opens at a frame that is likely speech, and
closes after a pause. The longer it has run, the shorter the pause that will do, so that a speaker
who hardly stops is still cut between words. One that reaches the limit is cut at its least
speech-like recent frame. Only the open utterance is held, so memory does not grow with the stream.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from oracle_desktop.neural.speech.runtime import VoiceDetector
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.speech.transcript import Utterance

Detector = Callable[[np.ndarray], np.ndarray]
"""Gives each of the next (count, frame) samples its chance of being speech."""

_FRAME = VoiceDetector.FRAME
_FRAME_SECONDS = _FRAME / SAMPLE_RATE
_SPEECH, _SILENCE = 0.5, 0.35
"""Chances above which a frame is speech, and below which it is silence. Others change nothing."""
_LEAST_SPEECH = 4
"""Frames of speech without which an utterance is a click or a knock."""
_SHORTEST_PAUSE = 0.15
_CUT_REACH = 100
"""Frames at the end of an overlong utterance among which it is cut."""


class Pacing(NamedTuple):
    """When an utterance ends, in seconds."""

    pause: float
    """The pause that ends a short utterance."""
    hurry_from: float
    hurry_until: float
    """Between these lengths, the pause that is needed falls to the shortest."""
    limit: float
    margin: float
    """What is kept on each side of the speech, since the detector misses faint sounds there."""

    def pause_after(self, seconds: float) -> float:
        lengths, pauses = (self.hurry_from, self.hurry_until), (self.pause, _SHORTEST_PAUSE)
        return float(np.interp(seconds, lengths, pauses))


LIVE = Pacing(pause=0.6, hurry_from=4, hurry_until=9, limit=20, margin=0.32)
"""Short utterances, so that their text comes soon."""
RECORDED = Pacing(pause=1.5, hurry_from=10, hurry_until=24, limit=30, margin=0.77)
"""Long utterances, which are recognised best."""


def utterances(
    blocks: Iterable[np.ndarray], detect: Detector, pacing: Pacing
) -> Iterator[Utterance]:
    """Yield each utterance as soon as the block that ends it has been read."""
    held, margin = _Held(), round(pacing.margin / _FRAME_SECONDS)
    for frames in _whole_frames(blocks):
        for frame, chance in zip(frames, detect(frames).tolist(), strict=True):
            held.add(frame, chance)
            seconds = len(held) * _FRAME_SECONDS
            if not held.speaking:
                held.drop(len(held) - margin)
            elif held.silent_frames * _FRAME_SECONDS >= pacing.pause_after(seconds):
                yield from held.take(held.end_of_speech(margin))
            elif seconds >= pacing.limit:
                yield from held.take(held.quietest())
    yield from held.take(held.end_of_speech(margin))


def _whole_frames(blocks: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Regroup samples as (count, frame). Less than a frame at the very end is left out."""
    rest = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block])
        if whole := len(rest) - len(rest) % _FRAME:
            yield rest[:whole].reshape(-1, _FRAME)
            rest = rest[whole:]


class _Held:
    """The frames that are not yet part of an utterance, nor dropped."""

    def __init__(self) -> None:
        self._frames: list[np.ndarray] = []
        self._chances: list[float] = []
        self._first = 0
        """The place in the stream of the first frame held."""
        self.silent_frames = 0
        """The length of the pause that is under way."""

    def __len__(self) -> int:
        return len(self._frames)

    @property
    def speaking(self) -> bool:
        return any(chance >= _SPEECH for chance in self._chances)

    def add(self, frame: np.ndarray, chance: float) -> None:
        self._frames.append(frame)
        self._chances.append(chance)
        if chance >= _SPEECH:
            self.silent_frames = 0
        elif chance < _SILENCE or self.silent_frames:
            self.silent_frames += 1

    def end_of_speech(self, margin: int) -> int:
        return len(self) - max(0, self.silent_frames - margin)

    def quietest(self) -> int:
        return len(self) - _CUT_REACH + int(np.argmin(self._chances[-_CUT_REACH:]))

    def take(self, count: int) -> Iterator[Utterance]:
        """Let go of the first `count` frames, and yield them if they hold speech."""
        count = max(count, 0)
        if sum(chance >= _SPEECH for chance in self._chances[:count]) >= _LEAST_SPEECH:
            yield Utterance(self._first * _FRAME_SECONDS, np.concatenate(self._frames[:count]))
        self.drop(count)

    def drop(self, count: int) -> None:
        if count > 0:
            del self._frames[:count], self._chances[:count]
            self._first += count
