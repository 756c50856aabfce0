"""Offers the user's own word that is nearest to a non-word."""

from collections.abc import Iterator
from functools import cached_property

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.text.casing import follow_case


class NearestOwnWord:
    def __init__(self, models: CleanupModels, words: dict[str, str]) -> None:
        self._models, self._words, self._keys = models, words, list(words)

    @cached_property
    def _sounds(self) -> list[str]:
        return list(map(self._models.errors.tables.g2p.say, self._keys))

    def propose(self, passage: Passage) -> Iterator[Proposal]:
        for place in passage.non_word.nonzero()[0].tolist() if self._keys else ():
            heard = passage.keys[place]
            sound = self._models.errors.tables.g2p.say(heard)
            match = extractOne(
                heard, self._keys, scorer=OSA.distance, score_cutoff=(len(heard) + 1) // 4
            ) or extractOne(sound, self._sounds, scorer=OSA.distance, score_cutoff=len(sound) // 4)
            if match:
                word = follow_case(self._words[self._keys[match[2]]], passage.written(place))
                span = passage.starts[place], passage.ends[place]
                yield Proposal(*span, [word], 0.6, Source.OWN_TERM, "It is like one of your words.")
