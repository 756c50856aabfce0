"""Proposes one of the user's terms, or a drug, for a run of words that sounds like it.

1. `runs.py` lists the runs of up to five words that the n-gram finds surprising.
2. `speaking.py` says each run aloud, and `index.py` finds the terms that sound roughly alike.
3. `evidence.py` weighs the likeness against how well the heard words fit, and how many terms there
   are: among thousands, almost any name has a neighbour by chance.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import exp
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from oracle_desktop.cleanup.candidates.terms.evidence import WEIGHTS, evidence
from oracle_desktop.cleanup.candidates.terms.index import Term, TermIndex
from oracle_desktop.cleanup.candidates.terms.runs import Run, odd_runs
from oracle_desktop.cleanup.candidates.terms.speaking import Pronouncer, Spoken, joined
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage
from oracle_desktop.cleanup.proposals import Proposal, Source
from oracle_desktop.predict.spelling.lexicon import ABSENT, DRUG, NAME
from oracle_desktop.text.casing import capitalise, follow_apostrophe
from oracle_desktop.text.tokens import WORD, word_key

_SELDOM = 1e-6
"""Words this rare are few, so each is compared with every term."""
_FURTHEST = 0.5
"""The share of its letters and phonemes that may differ between a run and a term."""
_WEIGHED = 2
"""How many of the nearest terms are weighed for one run."""
_WORTH_OFFERING, _WORTH_OFFERING_FROM_A_LONG_LIST, _LONG_LIST = 0.3, 0.08, 500
"""A long list lowers every chance a lot, so that it changes no right text. It may still offer."""
_ONLY_OFFERED, _SURE = 0.6, 0.95
_UNCOMMON = 50
"""The SCOWL size of a small dictionary."""
_WELL_KNOWN = 3.2
"""A Zipf frequency."""
_FEWEST_RIVALS = 80
"""However short the list, a text has other names than the user's."""
_DRUG_RIVALS = 3e-4
"""Over a drug's frequency, this is how many rivals it has."""
_SHORTEST_DRUG = 6
_ENDING = re.compile(r"(?:['’]|(?<=\w[^sui]))s\Z")


class Match(NamedTuple):
    run: Run
    start: int
    end: int
    """This leaves out an ending, such as "'s", that the term lacks."""
    term: Term
    evidence: dict[str, float]

    @property
    def odds(self) -> float:
        return exp(sum(weight * self.evidence[name] for name, weight in WEIGHTS.items()))


class TermModels:
    """What the matchers of every profile share. Each part is built on first use."""

    def __init__(self, models: CleanupModels) -> None:
        self.cleanup = models

    @cached_property
    def pronouncer(self) -> Pronouncer:
        return Pronouncer(self.cleanup.errors)

    @cached_property
    def drugs(self) -> TermIndex:
        lexicon, store = self.cleanup.lexicon, self.cleanup.store
        forms, ids = store.vocabulary.forms, store.vocabulary.ids
        listed = lexicon.words[(lexicon.flags & DRUG > 0) & (lexicon.rarity > _UNCOMMON)]
        return TermIndex(
            Term(forms[ids[key]], self.pronouncer.say(key), _DRUG_RIVALS / frequency, is_drug=True)
            for key in map(bytes.decode, listed.tolist())
            if len(key) >= _SHORTEST_DRUG and (frequency := store.key_frequency(key))
        )


class TermMatcher:
    def __init__(
        self, models: TermModels, words: Mapping[str, str], added: Collection[str]
    ) -> None:
        """`words` has the user's terms by key. Those `added` on purpose outrank the learned."""
        self._models = models
        self._words = words
        self._added = added

    @cached_property
    def _own(self) -> TermIndex:
        say = self._models.pronouncer.say
        added, learned = (max(len(keys), _FEWEST_RIVALS) for keys in (self._added, self._words))
        return TermIndex(
            Term(form, say(form), added if key in self._added else learned)
            for key, form in self._words.items()
        )

    def propose(self, passage: Passage) -> Iterator[Proposal]:
        yield from self._recased(passage)
        by_span: dict[tuple[int, int], list[Match]] = {}
        for match in sorted(self.matches(passage), key=lambda match: -match.odds):
            by_span.setdefault((match.start, match.end), []).append(match)
        for matches in by_span.values():
            proposal = _proposal(passage, matches)
            long = matches[0].term.rivals > _LONG_LIST and not matches[0].term.is_drug
            if proposal.confidence >= (
                _WORTH_OFFERING_FROM_A_LONG_LIST if long else _WORTH_OFFERING
            ):
                yield proposal

    def _recased(self, passage: Passage) -> Iterator[Proposal]:
        """Give "Novacart" the inner capital that a recogniser cannot hear."""
        for place in (passage.settled & (passage.frequency == 0)).nonzero()[0].tolist():
            key, written = passage.keys[place], passage.written(place)
            form = self._words.get(key, key)
            humped = form[1:] != key[1:] and not form.isupper()
            if humped and written in (key, key.capitalize()) and passage.rarity[place] > _UNCOMMON:
                span = passage.starts[place], passage.ends[place]
                yield Proposal(*span, [form], _SURE, Source.OWN_TERM, "It is one of your words.")

    def matches(self, passage: Passage) -> Iterator[Match]:
        if not passage.open.any():
            return
        say, models = self._models.pronouncer.say, self._models.cleanup
        said = [say(passage.written(place)) for place in range(len(passage.keys))]
        for run in odd_runs(passage, models.scorer):
            words = [said[place] for place in run.places]
            yield from self._weighed(passage, run, words, self._drugs_like(passage, run, words))
            if self._words:
                yield from self._weighed(passage, run, words, self._own_like(passage, run, words))
                if ending := _loose_ending(passage, run):
                    words[-1] = say(passage.written(run.places[-1]).removesuffix(ending))
                    terms = self._own_like(passage, run, words)
                    yield from self._weighed(passage, run, words, terms, ending)

    def _drugs_like(self, passage: Passage, run: Run, words: list[Spoken]) -> list[Term]:
        if len(words) == 1 and not passage.non_word[run.places[0]]:
            return []
        return self._models.drugs.with_consonants_of("".join([word.outline for word in words]))

    def _own_like(self, passage: Passage, run: Run, words: list[Spoken]) -> list[Term]:
        heard = joined(words)
        terms = self._own.sounding_like(heard)
        if len(words) <= 2 and min(map(passage.frequency.item, run.places)) < _SELDOM:
            terms += self._own.spelled_like(heard)
        return terms

    def _weighed(
        self, passage: Passage, run: Run, words: list[Spoken], terms: list[Term], ending: str = ""
    ) -> Iterator[Match]:
        """Yield the nearest of `terms` that could take the place of `run`, less its `ending`."""
        if not terms:
            return
        heard, last = joined(words), run.places[-1]
        ends_in_s = not ending and _ENDING.search(passage.written(last))
        ranked = sorted((_distance(heard, term.spoken), term) for term in set(terms))
        for distance, term in ranked[:_WEIGHED]:
            if (
                distance <= _FURTHEST * sum(map(len, heard))
                and not (ends_in_s and heard.outline[-1:] != term.spoken.outline[-1:])
                and _needs_every_word(words, term, distance)
                and _keeps_own_words(passage, run, term)
            ):
                found = evidence(passage, run, heard, term, self._models.cleanup.errors.tables)
                start, end = passage.starts[run.places[0]], passage.ends[last] - len(ending)
                yield Match(run, start, end, term, found)


def _distance(heard: Spoken, meant: Spoken) -> int:
    return sum(map(Levenshtein.distance, heard, meant))


def _loose_ending(passage: Passage, run: Run) -> str:
    """Return any ending that could stay after a term: "nova cart's", "nova carts"."""
    last = run.places[-1]
    ending = _ENDING.search(passage.written(last))
    in_dictionary = len(run.places) == 1 and passage.rarity[last] < ABSENT
    return ending[0] if ending and not (ending[0] == "s" and in_dictionary) else ""


def _needs_every_word(words: list[Spoken], term: Term, distance: int) -> bool:
    """Say whether the run is nearer with its outer words. If not, they are right, and must stay."""
    shorter = (words[1:], words[:-1]) if len(words) > 1 else ()
    return all(_distance(joined(part), term.spoken) > distance for part in shorter)


def _keeps_own_words(passage: Passage, run: Run, term: Term) -> bool:
    """Say whether the term has each of the user's own words in the run: "St Jon's Wort"."""
    own = {passage.keys[place] for place in run.places if passage.settled[place]}
    return not own or own < set(WORD.findall(word_key(term.form)))


def _is_usually_right(passage: Passage, place: int) -> bool:
    """Say whether a word is in a dictionary, or a well-known name: Kristin is not Kristen."""
    if passage.flags[place] & NAME:
        return bool(passage.zipf[place] >= _WELL_KNOWN)
    return bool(passage.rarity[place] <= _UNCOMMON)


def _proposal(passage: Passage, matches: list[Match]) -> Proposal:
    """Propose the terms that match one span. They share their chance with what was heard."""
    best = matches[0]
    first, *others = best.run.places
    odds = {match.term.form: match.odds for match in reversed(matches)}
    confidence = best.odds / (1 + sum(odds.values()))
    if not others and _is_usually_right(passage, first):
        confidence = min(confidence, _ONLY_OFFERED)
    forms = [
        follow_apostrophe(form, passage.text)
        for form in dict.fromkeys(m.term.form for m in matches)
    ]
    if passage.capital[first] and passage.starts_sentence(first):
        forms = list(map(capitalise, forms))
    if best.term.is_drug:
        source, reason = Source.DRUG_NAME, "It sounds like the name of a drug."
    else:
        source, reason = Source.OWN_TERM, "It sounds like one of your words."
    return Proposal(best.start, best.end, forms, confidence, source, reason)
