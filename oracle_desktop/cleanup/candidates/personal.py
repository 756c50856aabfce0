"""What the user's profile adds to cleanup: their words, and the corrections they accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from oracle_desktop.cleanup import policy
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.predict.spelling.sounds import GraphemeToPhoneme
from oracle_desktop.text.casing import follow_case
from oracle_desktop.text.corrections import ALTERNATIVES, Correction
from oracle_desktop.text.tokens import word_key

_EVERYDAY, _UBIQUITOUS = 5e-5, 5e-4
"""Words this frequent are usually right, whatever they were once corrected to. For the second
kind even an offer would be noise, so the ranker weighs the correction against the sentence."""
_SURE, _LIKELY = 0.99, 0.6


@dataclass
class Personal:
    words: dict[str, str] = field(default_factory=dict)
    """By key, the spelling of each of the user's own words."""
    corrections: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._keys = list(self.words)
        self._sounds: list[str] = []

    def remembered(self, passage: Passage) -> Iterator[Correction]:
        """Repeat accepted corrections. One that may as well be wrong here is only offered."""
        for place in passage.open.nonzero()[0].tolist() if self.corrections else ():
            for last in range(place, place + 1 + passage.joinable[place]):
                heard = " ".join(passage.keys[place : last + 1])
                meant, frequency = (
                    self.corrections.get(heard),
                    passage.frequency[place : last + 1].min(),
                )
                if meant and (frequency < _UBIQUITOUS or last > place):
                    weighty = policy.is_term(passage, place) or policy.changes_a_fact(
                        heard, word_key(meant)
                    )
                    odd = passage.non_word[place : last + 1].any()
                    sure = bool(odd or (frequency < _EVERYDAY and not weighty))
                    start, end = passage.starts[place], passage.ends[last]
                    original = passage.text[start:end]
                    word = follow_case(meant, original)
                    yield Correction(start, end, original, [word], _SURE if sure else _LIKELY, sure)

    def _nearest(self, heard: str, speaker: GraphemeToPhoneme) -> str | None:
        """Return the key of the user's word that is spelled, or else said, most like `heard`."""
        match = extractOne(
            heard, self._keys, scorer=OSA.distance, score_cutoff=(len(heard) + 1) // 4
        )
        if not match:
            self._sounds = self._sounds or list(map(speaker.say, self._keys))
            sound = speaker.say(heard)
            match = extractOne(
                sound, self._sounds, scorer=OSA.distance, score_cutoff=len(sound) // 4
            )
        return self._keys[match[2]] if match else None

    def with_own_word(
        self, passage: Passage, place: int, found: Correction | None, speaker: GraphemeToPhoneme
    ) -> Correction | None:
        """Offer the user's word that is nearest to the non-word at `place`, if one is near.

        It is not applied, since the user's words are the ones that cleanup knows least about.
        """
        heard, original = passage.keys[place], passage.written(place)
        key = self._nearest(heard, speaker)
        if key is None or (found and found.original != original):
            return found
        word, distance = follow_case(self.words[key], original), OSA.distance(heard, key)
        others = [other for other in found.alternatives if other != word] if found else []
        if found and found.applied:
            first = found.alternatives[0]
            if first == word or OSA.distance(heard, word_key(first)) < distance:
                ranked = list(dict.fromkeys([first, word, *others]))
                return replace(found, alternatives=ranked[:ALTERNATIVES])
        span = passage.starts[place], passage.ends[place]
        return Correction(*span, original, [word, *others][:ALTERNATIVES], _LIKELY, False)
