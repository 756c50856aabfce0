"""What the user's profile adds to cleanup: their words, and the corrections they accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from oracle_desktop.cleanup import guards
from oracle_desktop.cleanup.correction import Correction
from oracle_desktop.cleanup.lexicon import Lexicon
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.sounds import Speaker
from oracle_desktop.predict.store import NgramStore
from oracle_desktop.predict.vocabulary import FIRST_WORD
from oracle_desktop.text.casing import follow_case
from oracle_desktop.text.tokens import word_key

_EVERYDAY = 5e-5
"""A word this frequent is usually right, whatever it was once corrected to."""


@dataclass
class Personal:
    words: dict[str, str] = field(default_factory=dict)
    """By key, the spelling of each of the user's own words."""
    corrections: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._keys = list(self.words)
        self._sounds: list[str] = []

    def remembered(self, passage: Passage, store: NgramStore) -> Iterator[Correction]:
        """Repeat accepted corrections. One that may as well be wrong here is only offered."""
        for place, key in enumerate(passage.keys if self.corrections else ()):
            span = (
                2
                if passage.joinable[place]
                and f"{key} {passage.keys[place + 1]}" in self.corrections
                else 1
            )
            heard = " ".join(passage.keys[place : place + span])
            if passage.open[place] and (meant := self.corrections.get(heard)):
                ids = passage.ids[place : place + span]
                everyday = store.frequency[ids].min() > _EVERYDAY and ids.min() >= FIRST_WORD
                if everyday and span == 1:
                    continue  # The ranker weighs it against the sentence.
                valid = not passage.non_word[place : place + span].any()
                sure = not (valid and (everyday or guards.changes_a_fact(heard, word_key(meant))))
                sure = bool(sure and not (valid and guards.is_term(passage, place)))
                start, end = passage.starts[place], passage.ends[place + span - 1]
                original = passage.text[start:end]
                yield Correction(
                    start,
                    end,
                    original,
                    [follow_case(meant, original)],
                    0.99 if sure else 0.6,
                    sure,
                )

    def _sounding_like(self, heard: str, speaker: Speaker) -> str | None:
        if len(self._sounds) < len(self._keys):
            self._sounds = list(map(speaker.say, self._keys))
        sound = speaker.say(heard)
        match = extractOne(sound, self._sounds, scorer=OSA.distance, score_cutoff=len(sound) // 4)
        return self._keys[match[2]] if match else None

    def with_own_word(
        self,
        passage: Passage,
        place: int,
        found: Correction | None,
        lexicon: Lexicon,
        speaker: Speaker,
    ) -> Correction | None:
        """Add the user's word that is nearest to the non-word at `place`, if one is near."""
        heard = passage.keys[place]
        match = extractOne(
            heard, self._keys, scorer=OSA.distance, score_cutoff=(len(heard) + 1) // 4
        )
        key = match[0] if match else self._sounding_like(heard, speaker)
        if key is None:
            return found
        start, end = passage.starts[place], passage.ends[place]
        original = passage.text[start:end]
        word, distance = follow_case(self.words[key], original), OSA.distance(heard, key)
        others = [other for other in found.alternatives if other != word] if found else []
        if found and found.end != end:
            return found
        if found and found.alternatives[0] == word:
            return (
                found
                if found.applied or distance > 1
                else replace(found, confidence=max(found.confidence, 0.8))
            )
        if (
            found
            and found.confidence > 0.5
            and OSA.distance(heard, word_key(others[0])) <= distance
        ):
            return replace(
                found,
                alternatives=[others[0], word, *others[1:]],
                applied=found.applied and distance > 1,
            )
        sure = (
            distance == 1
            and len(heard) > 5
            and not guards.is_protected(passage, place, 1, key, lexicon)
        )
        return Correction(
            start, end, original, [word, *others], 0.9 if distance == 1 else 0.6, sure
        )
