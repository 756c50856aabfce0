"""Turns a stream of sound into phrases: pauses, features, encoder, decoder, doubts.

The model ends whatever it is given with a full stop, and may hear nothing in a lone short word.
So each utterance is recognised behind the last words of the one before. Those words are then
dropped, but the mark that they now get says whether the pause really ended a sentence.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from oracle_desktop.neural.speech.layout import SUBSAMPLING
from oracle_desktop.neural.speech.runtime import SpeechModel, VoiceDetector
from oracle_desktop.speech.decoder import Decoder
from oracle_desktop.speech.doubts import confidences, find_doubts
from oracle_desktop.speech.features import HOP, log_mel
from oracle_desktop.speech.pauses import Pacing, utterances
from oracle_desktop.speech.readings import Reading, bare, tidied
from oracle_desktop.speech.samples import SAMPLE_RATE
from oracle_desktop.speech.terms import Terms
from oracle_desktop.speech.transcript import Phrase, Utterance, Word, mark_of

_FRAME = HOP * SUBSAMPLING
"""Samples in a frame of the encoder: 80 ms."""
_LEAD_IN_FRAMES = 20
"""The last words of an utterance are those that begin this soon before its last word ends."""
_GUESS, _NO_WORD = 0.3, 0.2
"""The chance below which a lone word is a mere guess, and the chance that no word counts as."""
_TRIMMED_FRAMES = 2


class _LeadIn(NamedTuple):
    samples: np.ndarray
    last_word: str


class Recogniser:
    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._decoder = Decoder(model)

    def phrases(
        self, blocks: Iterable[np.ndarray], terms_now: Callable[[], Terms], pacing: Pacing
    ) -> Iterator[Phrase]:
        """Yield the words of each utterance in `blocks` of samples, as soon as it has ended."""
        lead_in: _LeadIn | None = None
        for utterance in utterances(blocks, VoiceDetector(), pacing):
            terms = terms_now()
            joined = self._read_after(lead_in, utterance.samples, terms) if lead_in else None
            mark, reading = joined or (None, self._read_alone(utterance.samples, terms))
            if (tidy := tidied(reading, terms)).words:
                lead_in = _lead_in(utterance.samples, reading)
                sureness = confidences(tidy, terms)
                words = _timed(tidy, sureness, utterance)
                yield Phrase(words, find_doubts(tidy, sureness, terms), utterance, mark)

    def _read(self, samples: np.ndarray, terms: Terms) -> Reading:
        return self._decoder.decode(self._model.encode(log_mel(samples)), terms)

    def _read_alone(self, samples: np.ndarray, terms: Terms) -> Reading:
        """A lone word in much silence may come back as "Yeah", or not at all. If so, try less."""
        reading, trim = self._read(samples, terms), _TRIMMED_FRAMES * _FRAME
        if len(reading.words) > 1 or _least_chance(reading) >= _GUESS or len(samples) < 4 * trim:
            return reading
        again = _moved(self._read(samples[trim:-trim], terms), _TRIMMED_FRAMES)
        return max(reading, again, key=_least_chance)

    def _read_after(
        self, lead_in: _LeadIn, samples: np.ndarray, terms: Terms
    ) -> tuple[str, Reading] | None:
        """Return the mark after the lead-in, and the new words. None if they cannot be parted."""
        both = self._read(np.concatenate([lead_in.samples, samples]), terms)
        seam = len(lead_in.samples) // _FRAME
        old = sum(word.first_frame < seam - 1 for word in both.words)
        if not 0 < old < len(both.words) or bare(both.words[old - 1].text) != lead_in.last_word:
            return None
        return mark_of(both.words[old - 1].text), _moved(both.replaced(0, old, ()), -seam)


def _least_chance(reading: Reading) -> float:
    return min((word.least_chance for word in reading.words), default=_NO_WORD)


def _moved(reading: Reading, frames: int) -> Reading:
    words = tuple(
        word._replace(
            first_frame=max(word.first_frame + frames, 0), end_frame=max(word.end_frame + frames, 1)
        )
        for word in reading.words
    )
    return reading._replace(words=words)


def _lead_in(samples: np.ndarray, reading: Reading) -> _LeadIn:
    """Return the end of an utterance, from the start of a word, as whole frames."""
    last = reading.words[-1]
    earliest = min(last.end_frame - _LEAD_IN_FRAMES, last.first_frame)
    first = next(word for word in reading.words if word.first_frame >= earliest)
    tail = samples[max(first.first_frame - 1, 0) * _FRAME :]
    return _LeadIn(np.pad(tail, (-len(tail) % _FRAME, 0)), bare(last.text))


def _timed(reading: Reading, sureness: list[float], utterance: Utterance) -> list[Word]:
    def seconds(frame: int) -> float:
        return round(utterance.start + min(frame * _FRAME, len(utterance.samples)) / SAMPLE_RATE, 2)

    limits = [*(word.first_frame for word in reading.words[1:]), reading.words[-1].end_frame]
    return [
        Word(
            word.text,
            seconds(word.first_frame),
            seconds(min(word.end_frame, limit)),
            round(sure, 3),
        )
        for word, limit, sure in zip(reading.words, limits, sureness, strict=True)
    ]
