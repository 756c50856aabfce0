"""Cleans a text: candidates, then ranking, then the policy.

1. `candidates/` lists what the words of a passage may have been, and `ranking/` gives each reading
   its chance. The user's history and terms, and the `rules/`, make proposals of their own.
2. `policy.py` judges each proposal once: it is applied, offered or dropped.
3. `composing.py` settles overlaps.

Some rules, such as capitals, depend on what was changed before them. They run in later stages,
each on the text as the stages before left it.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from oracle_desktop.cleanup.candidates.gaps import GapFiller
from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.candidates.variants import other_spellings
from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.cleanup.composing import compose, without_overlaps
from oracle_desktop.cleanup.context_scorer import ContextError, ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.cleanup.policy import Policy, Verdict
from oracle_desktop.cleanup.proposals import Options, Proposal, Rule
from oracle_desktop.cleanup.ranking.best_readings import BestReadings, Confidences, Hints
from oracle_desktop.cleanup.rules.stages import Rules
from oracle_desktop.errors import Progress
from oracle_desktop.predict.variety import Variety
from oracle_desktop.text import prose
from oracle_desktop.text.corrections import Cleanup, apply
from oracle_desktop.text.tokens import word_key
from oracle_desktop.text.variants import lean_of_text

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_HOPELESS = 0.1
"""Mashed letters whose best reading is less likely than this are treated as a gap."""


class Pipeline:
    def __init__(
        self, models: CleanupModels, variety: Variety, tell: Callable[[str], None]
    ) -> None:
        """`tell` gets messages for the user about trouble that was worked around."""
        self._models = models
        self._variety = variety
        self._tell = tell
        self._rules = Rules(models, tell)
        self._context_scorer = lru_cache(maxsize=1)(ContextScorer)

    def clean(
        self,
        text: str,
        options: Options,
        confidences: Confidences,
        personal: Personal,
        model: "LanguageModel | None",
        progress: Progress,
    ) -> Cleanup:
        first_rules, *later_stages = self._rules.stages(options, progress)
        policy = Policy(text, options, self._models)
        verdicts = list(_tidy(text, first_rules, policy))
        if not options.dictating:
            verdicts += self._correct_words(policy, confidences, personal, model, progress)
        corrections = without_overlaps(verdicts)

        for rules in later_stages:
            so_far = apply(text, corrections)
            later = _tidy(so_far, rules, Policy(so_far, options, self._models))
            corrections = compose(text, corrections, without_overlaps(later))
        return Cleanup(apply(text, corrections), corrections)

    def _correct_words(
        self,
        policy: Policy,
        confidences: Confidences,
        personal: Personal,
        model: "LanguageModel | None",
        progress: Progress,
    ) -> Iterator[Verdict]:
        """Go through the text a passage at a time, so that memory does not grow with it."""
        text = policy.text
        variety = cache(lambda: self._variety.given(lean_of_text(text)))
        for start, end, first, last in pieces_of(text):
            progress(first, len(text))
            skipped = prose.within(policy.not_prose, start, end)
            passage = personal.passage(text[start:end], skipped, self._models)
            hints = Hints(_within(confidences, start, end), personal.corrections, variety)
            try:
                context = self._context_scorer(model) if model else None
                proposals = list(self._propose(passage, personal, context, hints))
            except ContextError as error:
                self._tell(f"{str(error).removesuffix('.')}. Cleanup goes on without it.")
                model, proposals = None, list(self._propose(passage, personal, None, hints))
            for proposal in proposals:
                its_own = first <= start + proposal.start < last
                if its_own and (verdict := policy.judge(proposal, passage, start)):
                    yield verdict

    def _propose(
        self,
        passage: Passage,
        personal: Personal,
        context: ContextScorer | None,
        hints: Hints,
    ) -> Iterator[Proposal]:
        """Yield every proposal of other words for those of a passage."""
        repairs = list(self._best_readings.propose(passage, context, hints))
        for repair in repairs:
            if word_key(passage.text[repair.start : repair.end]) not in personal.unaccented:
                yield repair
        yield from other_spellings(passage, self._variety.setting)
        yield from personal.remembered(passage)
        for propose in personal.proposers:
            yield from propose(passage)
        readable = {repair.start for repair in repairs if repair.confidence >= _HOPELESS}
        hopeless = [
            place
            for place in passage.non_word.nonzero()[0].tolist()
            if passage.starts[place] not in readable
            and len(word := passage.written(place)) > 4
            and self._checker.is_mashed(word)
        ]
        for place in [*passage.gaps, *hopeless]:
            yield self._gaps.fill(passage, place, context)

    @cached_property
    def _best_readings(self) -> BestReadings:
        return BestReadings(self._models)

    @cached_property
    def _gaps(self) -> GapFiller:
        return GapFiller(self._models)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._models)


def _tidy(text: str, rules: list[Rule], policy: Policy) -> Iterator[Verdict]:
    return filter(None, (policy.judge(proposal) for rule in rules for proposal in rule(text)))


def _within(confidences: Confidences, start: int, end: int) -> Confidences:
    chosen = confidences[bisect_left(confidences, (start,)) : bisect_left(confidences, (end,))]
    return [(place - start, sure) for place, sure in chosen]
