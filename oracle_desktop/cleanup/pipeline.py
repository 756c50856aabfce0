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
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from oracle_desktop.cleanup.candidates.gaps import GapFiller
from oracle_desktop.cleanup.candidates.personal import Personal
from oracle_desktop.cleanup.checker import Checker
from oracle_desktop.cleanup.composing import compose, without_overlaps
from oracle_desktop.cleanup.context_scorer import ContextScorer
from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.passage import Passage, pieces_of
from oracle_desktop.cleanup.policy import Policy, Verdict
from oracle_desktop.cleanup.proposals import Options, Proposal, Rule
from oracle_desktop.cleanup.ranking.repairs import Confidences, Repairs
from oracle_desktop.cleanup.rules.stages import Rules
from oracle_desktop.errors import Progress
from oracle_desktop.text import prose
from oracle_desktop.text.corrections import Cleanup, apply

if TYPE_CHECKING:
    from oracle_desktop.neural.language.runtime import LanguageModel

_HOPELESS = 0.1
"""Mashed letters whose best reading is less likely than this are treated as a gap."""


class Pipeline:
    def __init__(self, models: CleanupModels, tell: Callable[[str], None]) -> None:
        self._models = models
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
        context = self._context_scorer(model) if model else None
        for start, end, first, last in () if options.dictating else pieces_of(text):
            progress(first, len(text))
            skipped = prose.within(policy.not_prose, start, end)
            passage = Passage(
                text[start:end], self._models.store, self._models.lexicon, personal.words, skipped
            )
            heard = _confidences_within(confidences, start, end)
            for proposal in self._propose(passage, personal, context, heard):
                if first <= start + proposal.start < last and (
                    verdict := policy.judge(proposal, passage, start)
                ):
                    verdicts.append(verdict)
        corrections = without_overlaps(verdicts)

        for rules in later_stages:
            so_far = apply(text, corrections)
            later = _tidy(so_far, rules, Policy(so_far, options, self._models))
            corrections = compose(text, corrections, without_overlaps(later))
        return Cleanup(apply(text, corrections), corrections)

    def _propose(
        self,
        passage: Passage,
        personal: Personal,
        context: ContextScorer | None,
        confidences: Confidences,
    ) -> Iterator[Proposal]:
        """Yield every proposal of other words for those of a passage."""
        repairs = list(self._repairs.propose(passage, context, confidences, personal.corrections))
        yield from repairs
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
    def _repairs(self) -> Repairs:
        return Repairs(self._models)

    @cached_property
    def _gaps(self) -> GapFiller:
        return GapFiller(self._models)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._models)


def _tidy(text: str, rules: list[Rule], policy: Policy) -> Iterator[Verdict]:
    return filter(None, (policy.judge(proposal) for rule in rules for proposal in rule(text)))


def _confidences_within(confidences: Confidences, start: int, end: int) -> Confidences:
    chosen = confidences[bisect_left(confidences, (start,)) : bisect_left(confidences, (end,))]
    return [(place - start, sure) for place, sure in chosen]
