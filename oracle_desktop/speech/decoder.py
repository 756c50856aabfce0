"""Beam search over a token-and-duration transducer (TDT).

At a frame of the encoder, the joint network gives each hypothesis the chances of its next piece,
or of a blank, and of how many frames to move on. Hypotheses wait at the frame that they have
reached, and frames are taken in order:

    score = Σ log P(piece) + Σ log P(duration) + bonus for the user's terms

Two hypotheses that meet at a frame with the same last words are recombined. If all their words
are the same, bar case and marks, their chances add. If not, the weaker becomes a rival of the
stronger: another reading of the words on which they differ. So the beam empties after each
doubtful stretch, and a long utterance has as many other readings for each word as a short one.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from rapidfuzz.distance import Indel

from oracle_desktop.neural.speech.layout import DURATIONS, STATE_SIZE
from oracle_desktop.speech.readings import Reading, Rival, Spelled, bare
from oracle_desktop.speech.terms import AT_WORD_START, Terms
from oracle_desktop.speech.transcript import MARKS, unmarked

_BEAM = 6
"""The most hypotheses that go on from a frame."""
_WIDTH = 9.0
"""Nats below the best at which a hypothesis is dropped."""
_PIECES_TRIED = 16
_FIRST_LOAN = 2.0
"""Nats by which a piece may fall short and still be tried, since it may spell part of a term."""
_LEAST_DURATION = -3.0
"""The log chance below which a duration is not tried."""
_PIECES_A_FRAME = 5
_RECOMBINED_WORDS = 2


class Transducer(Protocol):
    pieces: list[str]

    def predict(
        self, pieces: Sequence[int], states: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]: ...

    def join(self, frame: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]: ...


@dataclass(slots=True)
class _History:
    """The pieces written so far, as the predictor sees them, and its answer once it is asked."""

    piece: int
    before: np.ndarray
    """The predictor's state before it reads `piece`."""
    predicted: np.ndarray | None = None
    after: np.ndarray | None = None


class _Hypothesis(NamedTuple):
    score: float
    loan: float
    """The part of the score that is only lent, for a term that is not finished."""
    match: str
    history: _History
    words: tuple[Spelled, ...]
    keys: tuple[str, ...]
    """The words, without case or marks."""
    rivals: Mapping[Rival, float]

    @property
    def firm_score(self) -> float:
        return self.score - self.loan


_Beam = dict[tuple[object, ...], _Hypothesis]


def _is_english(piece: str) -> bool:
    """The model knows 25 languages, and may take a short English phrase for Russian or Greek."""
    letters = [letter for letter in piece if letter.isalpha()]
    in_latin = all(unicodedata.name(letter).startswith("LATIN") for letter in letters)
    return in_latin and not any(sign in piece for sign in "<¿¡")


class Decoder:
    def __init__(self, model: Transducer) -> None:
        self._model = model
        self._blank = len(model.pieces)
        self._allowed = np.array([*map(_is_english, model.pieces), True])

    def decode(self, frames: np.ndarray, terms: Terms) -> Reading:
        """Return the best reading of the encoder's `frames`."""
        start = _History(self._blank, np.zeros(STATE_SIZE, np.float32))
        waiting: defaultdict[int, _Beam] = defaultdict(dict)
        _add(waiting[0], _Hypothesis(0.0, 0.0, AT_WORD_START, start, (), (), {}))
        for now, frame in enumerate(frames):
            for turn in range(1, _PIECES_A_FRAME + 1):
                if now not in waiting:
                    break
                # A loan must not push out the readings that will win if it is taken back.
                best = max(each.firm_score for beam in waiting.values() for each in beam.values())
                floor = best - _WIDTH
                beam = _pruned(waiting.pop(now), floor)
                may_stay = turn < _PIECES_A_FRAME
                for reached, new in self._extend(beam, frame, now, floor, terms, may_stay):
                    _add(waiting[min(reached, len(frames))], new)
        return _best(waiting[len(frames)], terms)

    def _extend(
        self,
        beam: list[_Hypothesis],
        frame: np.ndarray,
        now: int,
        floor: float,
        terms: Terms,
        may_stay: bool,
    ) -> Iterator[tuple[int, _Hypothesis]]:
        """Yield each hypothesis that follows from `beam`, after the frame that it reaches."""
        if not beam:
            return
        of_pieces, of_durations = self._model.join(frame, self._predicted(beam))
        of_pieces = np.where(self._allowed, of_pieces, -np.inf)
        # The best way on is always kept, however unlikely, so that the search cannot die out.
        firm = np.array([old.firm_score for old in beam])
        floor = min(floor, (firm + of_pieces.max(axis=1)).max() - _WIDTH / 2)
        for old, row, durations in zip(beam, of_pieces, of_durations.tolist(), strict=True):
            likely = np.flatnonzero(row > floor - old.score - _FIRST_LOAN)
            likely = likely[np.argsort(-row[likely])[:_PIECES_TRIED]]
            log_chances = dict(zip(likely.tolist(), row[likely].tolist(), strict=True))
            chances = self._whatever_the_case(log_chances)
            likeliest = max(range(DURATIONS), key=durations.__getitem__)
            for piece, log_chance in log_chances.items():
                new = old._replace(score=old.score + log_chance)
                if piece != self._blank:
                    new = self._write(new, piece, chances, now, now + max(likeliest, 1), terms)
                for duration, cost in enumerate(durations):
                    if cost > _LEAST_DURATION and new.score + cost > floor:
                        step = duration or int(piece == self._blank or not may_stay)
                        yield now + step, new._replace(score=new.score + cost)

    def _predicted(self, beam: list[_Hypothesis]) -> np.ndarray:
        """Return the predictor's output for each hypothesis, running it only where it has not."""
        if new := [old.history for old in beam if old.history.predicted is None]:
            states = np.array([history.before for history in new])
            answers = self._model.predict([history.piece for history in new], states)
            for history, predicted, after in zip(new, *answers, strict=True):
                history.predicted, history.after = predicted, after
        return np.array([old.history.predicted for old in beam])

    def _whatever_the_case(self, log_chances: dict[int, float]) -> dict[str, float]:
        """Add up the chances of the pieces that differ only in case."""
        chances: defaultdict[str, float] = defaultdict(float)
        for piece, log_chance in log_chances.items():
            if piece != self._blank:
                chances[self._model.pieces[piece].lower()] += math.exp(log_chance)
        return chances

    def _write(
        self,
        old: _Hypothesis,
        piece: int,
        chances: dict[str, float],
        now: int,
        end: int,
        terms: Terms,
    ) -> _Hypothesis:
        """Add `piece`, which is heard from frame `now` to `end`, to the words and the match."""
        text = self._model.pieces[piece]
        opens = text.startswith(" ") or not old.words
        kept = len(old.words) - (not opens)
        word = Spelled("", now, end, 1.0) if opens else old.words[-1]
        if text.strip(MARKS):
            least = min(word.least_chance, chances[text.lower()])
            word = Spelled(word.text + text.strip(), word.first_frame, end, least)
        else:  # A mark takes no time, and casts no doubt on its word.
            word = word._replace(text=word.text + text)
        match, earned = terms.advance(old.match, text)
        loan = terms.loan(match)
        assert old.history.after is not None
        return _Hypothesis(
            old.firm_score + earned + loan,
            loan,
            match,
            _History(piece, old.history.after),
            (*old.words[:kept], word),
            (*old.keys[:kept], bare(word.text)),
            old.rivals,
        )


def _pruned(beam: _Beam, floor: float) -> list[_Hypothesis]:
    """Keep the best few with their loans, and the best few without."""
    alive = sorted((h for h in beam.values() if h.score > floor), key=lambda h: -h.score)
    firmest = sorted(range(len(alive)), key=lambda place: -alive[place].firm_score)[: _BEAM // 2]
    return alive[:_BEAM] + [alive[place] for place in firmest if place >= _BEAM]


def _add(beam: _Beam, new: _Hypothesis) -> None:
    marked = bool(new.words) and len(new.words[-1].text) > len(new.keys[-1])
    ending = new.keys[-_RECOMBINED_WORDS:], marked, new.match
    beam[ending] = _recombined(beam[ending], new) if ending in beam else new


def _recombined(one: _Hypothesis, other: _Hypothesis) -> _Hypothesis:
    stronger, weaker = (one, other) if one.score >= other.score else (other, one)
    score, odds = stronger.score, weaker.score - stronger.score
    if stronger.keys == weaker.keys:
        score, found = score + math.log1p(math.exp(odds)), weaker.rivals
    else:
        found = dict.fromkeys(_differences(stronger, weaker), odds)
    rivals = stronger.rivals
    if found is not rivals:
        better = {rival: odds for rival, odds in found.items() if odds > rivals.get(rival, -np.inf)}
        rivals = {**rivals, **better} if better else rivals
    return stronger._replace(score=score, rivals=rivals)


def _differences(stronger: _Hypothesis, weaker: _Hypothesis) -> Iterator[Rival]:
    ours = theirs = 0
    for same in Indel.editops(stronger.keys, weaker.keys).as_matching_blocks():
        if (same.a, same.b) != (ours, theirs):
            text = " ".join(word.text for word in weaker.words[theirs : same.b])
            yield Rival(ours, same.a, unmarked(text))
        ours, theirs = same.a + same.size, same.b + same.size


def _best(beam: _Beam, terms: Terms) -> Reading:
    """Settle the loans, and recombine all that is left."""
    settled = [
        last._replace(score=last.firm_score + terms.advance(last.match, " ")[1])
        for last in beam.values()
    ]
    best, *others = sorted(settled, key=lambda last: -last.score)
    for other in others:
        best = _recombined(best, other)
    return Reading(best.words, best.rivals)
