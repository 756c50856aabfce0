"""Says which rules run, and in which stage. Each stage sees the text as those before left it."""

from collections.abc import Callable
from functools import cached_property, partial

from oracle_desktop.cleanup.models import CleanupModels
from oracle_desktop.cleanup.proposals import Options, Rule
from oracle_desktop.cleanup.rules.capitals import capitals
from oracle_desktop.cleanup.rules.endings import phantom_endings
from oracle_desktop.cleanup.rules.fillers import Fillers, stutters
from oracle_desktop.cleanup.rules.loops import loops
from oracle_desktop.cleanup.rules.marks import SpokenMarks
from oracle_desktop.cleanup.rules.numbers import numbers
from oracle_desktop.cleanup.rules.retractions import Retractions
from oracle_desktop.cleanup.rules.sentences import Sentences
from oracle_desktop.cleanup.rules.wording import Wording
from oracle_desktop.errors import Progress
from oracle_desktop.neural.punctuation import PUNCTUATION_MODEL, Tagger
from oracle_desktop.storage import log


class Rules:
    def __init__(self, models: CleanupModels, tell: Callable[[str], None]) -> None:
        """`tell` gets messages for the user about trouble that was worked around."""
        self._wording = Wording(models)
        self._tell = tell

    def stages(self, options: Options, progress: Progress) -> list[list[Rule]]:
        wording = self._wording
        first: list[Rule] = [loops, phantom_endings, Retractions(wording).propose]
        if options.punctuation:
            marks = SpokenMarks(wording, lambda: self._tagger)
            first.append(partial(marks.propose, progress=progress))
        if options.fillers:
            first += partial(Fillers(wording).propose, progress=progress), stutters
        if options.numbers:
            first.append(numbers)
        stages = [first]
        if options.sentences and self._tagger:
            stages.append([partial(Sentences(wording, self._tagger).propose, progress=progress)])
        if options.capitals:
            stages.append([partial(capitals, wording=wording)])
        return stages

    @cached_property
    def _tagger(self) -> Tagger | None:
        try:
            return Tagger(PUNCTUATION_MODEL.checked_folder())
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            trouble = log.explain("The sentence model", error).removesuffix(".")
            self._tell(f"{trouble}. Cleanup goes on without restoring sentences.")
            return None
