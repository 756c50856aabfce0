"""The public API, which the window, the command line and the benchmarks all call."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE
from oracle_desktop.errors import OracleError, Progress, no_progress
from oracle_desktop.predict.backoff import KNESER_NEY
from oracle_desktop.predict.ngrams.store import NgramStore
from oracle_desktop.predict.predictor import Predictor
from oracle_desktop.predict.results import Explanation, Suggestion
from oracle_desktop.predict.variety import Variety
from oracle_desktop.storage import profiles
from oracle_desktop.storage.documents import check_size
from oracle_desktop.storage.profile import Profile
from oracle_desktop.text.corrections import Cleanup, Correction
from oracle_desktop.text.editing.endings import Inflection
from oracle_desktop.text.variants import AUTO

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from oracle_desktop.cleanup.candidates.personal import Personal
    from oracle_desktop.cleanup.candidates.terms.matcher import TermModels
    from oracle_desktop.cleanup.checker import Checker
    from oracle_desktop.cleanup.models import CleanupModels
    from oracle_desktop.cleanup.pipeline import Pipeline
    from oracle_desktop.learning.files import Report
    from oracle_desktop.learning.learner import Learner
    from oracle_desktop.speech.listener import Listener
    from oracle_desktop.speech.transcript import Transcript

AnyPath = str | os.PathLike[str]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _while_open(
    method: Callable[Concatenate["Oracle", _Arguments], _Result],
) -> Callable[Concatenate["Oracle", _Arguments], _Result]:
    @wraps(method)
    def checked(self: "Oracle", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if self.closed:
            raise OracleError("This Oracle has been closed. Make a new one.")
        return method(self, *args, **kwargs)

    return checked


class Oracle:
    """Suggests, cleans and learns. Its methods may be called from any thread.

    Cleanup, learning and speech load on first use, so that a first suggestion waits for none.
    """

    def __init__(
        self,
        profile: AnyPath | None = None,
        context_model: bool = False,
        *,
        database: AnyPath | None = None,
        filter_offensive: bool = True,
        spelling: str = AUTO,
        spare_cores: int = 0,
    ) -> None:
        self._store = NgramStore(Path(database or NGRAM_DATABASE))
        self.profile = Profile(
            profiles.folder_of(profiles.DEFAULT) if profile is None else Path(profile)
        )
        self._variety = Variety(spelling, self.profile)
        self._predictor = Predictor(
            self._store, self.profile, self._variety, lambda: self._models.errors, filter_offensive
        )
        self._lock = threading.Lock()
        self.closed = False
        self._notices: list[str] = []
        self._cores = max(1, (os.cpu_count() or 1) - spare_cores)
        self._personal: tuple[object, Personal] | None = None
        try:
            if self.profile.state().unchecked:
                self._learner.flag_old_misspellings()
            if context_model:
                self._predictor.use_context_model(min(2, self._cores))
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._predictor.close()
            self.profile.close()
            self._store.close()
        if "_bundled" in vars(self):
            self._bundled.close()
        for part in ("listener", "_pipeline"):  # They hold models, which keep files mapped.
            vars(self).pop(part, None)

    @property
    def credits(self) -> str:
        """The sources of the n-gram database, one a line."""
        return self._store.bundle.meta.get("credits", "")

    def take_notices(self) -> list[str]:
        """Return, once each, messages about trouble that was worked around."""
        queues = self.profile.notices, self._predictor.notices, self._notices
        return [queue.pop(0) for queue in queues for _ in range(len(queue))]

    @_while_open
    def suggest(
        self,
        text: str,
        limit: int = 5,
        method: str = KNESER_NEY,
        *,
        deadline: float | None = None,
        keep_typed: bool = False,
    ) -> list[Suggestion]:
        """Return the likeliest completions of the last word of `text`, or the next words.

        Past the `time.monotonic()` value `deadline`, the answer goes without the context model.
        With `keep_typed`, a last word that seems finished comes first as it is.
        """
        with self._lock:
            return self._predictor.suggest(text, limit, method, deadline, keep_typed)

    @_while_open
    def endings(self, text: str) -> list[Inflection]:
        """Return the last word of `text` with each of -s, -ed, -ing and 's that it takes."""
        with self._lock:
            return self._predictor.endings(text)

    @_while_open
    def warm_up(self) -> None:
        """Load what misspellings need. A `suggest` with a deadline never waits to do so."""
        self._predictor.offers.load_indexes()

    @_while_open
    def next_in_phrase(self, text: str, *, deadline: float | None = None) -> str | None:
        """Return the word that follows `text`, which ends in a space, if one is all but certain."""
        with self._lock:
            return self._predictor.next_in_phrase(text, deadline)

    @_while_open
    def anticipate(self, text: str) -> bool:
        """Start the context model on a text that may come next. Return whether it is ready."""
        with self._lock:
            return self._predictor.anticipate(text)

    @_while_open
    def work_ahead(self, text: str, limit: int, wanted: Callable[[], bool]) -> None:
        """Start the context model on all that the next key is likely to make of `text`."""
        with self._lock:
            self._predictor.work_ahead(text, limit, wanted)

    @_while_open
    def explain(
        self, text: str, limit: int = 10, method: str = KNESER_NEY, *, deadline: float | None = None
    ) -> list[Explanation]:
        """Return what `suggest` does, with the history that matched and each model's share."""
        return self._predictor.explain(text, limit, method, deadline, self._lock)

    @_while_open
    def clean(
        self,
        text: str,
        *,
        punctuation: bool = False,
        capitals: bool = False,
        fillers: bool = False,
        sentences: bool = False,
        numbers: bool = False,
        dictating: bool = False,
        confidences: Sequence[tuple[int, float]] = (),
        progress: Progress = no_progress,
    ) -> Cleanup:
        """Find the garbled words of `text`, and correct those that are beyond doubt.

        The options turn spoken punctuation into marks, add sentence capitals, remove fillers,
        restore the marks of a text that has none, and write numbers in digits. With `dictating`
        only those options are at work, and "scratch that" is carried out.
        `confidences` holds where each word begins and how sure its recogniser was, in order.
        """
        from oracle_desktop.cleanup.proposals import Options

        check_size(len(text), "The text")
        context = self._predictor.context_model
        model = context.model() if context and not dictating else None
        options = Options(punctuation, capitals, fillers, sentences, numbers, dictating)
        return self._pipeline.clean(text, options, confidences, self._own(), model, progress)

    @_while_open
    def transcribe(self, samples: "ArrayLike", progress: Progress = no_progress) -> "Transcript":
        """Return the text and timed words of `samples`: mono floats from -1 to 1, at 16 kHz."""
        from oracle_desktop.speech.samples import checked, in_blocks
        from oracle_desktop.speech.transcript import join

        blocks = in_blocks(checked(samples), progress)
        return join(self.listener.phrases(blocks))

    @cached_property
    def listener(self) -> "Listener":
        """Recognises a stream of sound, such as a microphone's, favouring the user's terms."""
        from oracle_desktop.speech.listener import Listener

        return Listener(self._bundled.vocabulary, self.terms, self.profile.version, self._cores)

    @_while_open
    def garbled(self, text: str) -> list[tuple[int, int]]:
        """Return the start and end of each word that deserves an underline."""
        return list(self._checker.garbled(text, self._own(), self._variety.setting))

    @_while_open
    def wordlikeness(self, word: str) -> float:
        """Return how plausible `word` is as a word or name, from 0 to 1. Under 0.5 is gibberish."""
        return self._checker.wordlikeness(word)

    @_while_open
    def learn(self, text: str, spans: Iterable[tuple[int, int]] | None = None) -> int:
        """Learn from `text`, or from only its `spans`. Return the number of words learned."""
        check_size(len(text), "The text")
        return self._learner.learn(text, spans)

    @_while_open
    def learn_files(
        self,
        paths: AnyPath | Iterable[AnyPath],
        progress: Progress = no_progress,
        *,
        encoding: str | None = None,
    ) -> "Report":
        """Learn from files and folders. A paragraph that a file taught before is skipped."""
        from oracle_desktop.learning.files import learn_files

        several = [paths] if isinstance(paths, str | os.PathLike) else paths
        return learn_files(self._learner, map(Path, several), progress, encoding)

    @_while_open
    def forget(self, word: str) -> None:
        """Erase `word`, and neither learn nor suggest it until `profile.add_word` allows it."""
        self.profile.forget(word)

    @_while_open
    def terms(self) -> list[str]:
        """Return the user's own words and phrases: added, in snippets, or learned."""
        return list(self.profile.own_words(self._bundled.key_frequency).values())

    @_while_open
    def remember(self, correction: Correction, chosen: str) -> Callable[[], None]:
        """Note that the user accepted `chosen`, so that the same mishearing is put right again.

        Return a function that takes this back, and restores what was remembered before.
        """
        return self._learner.remember(correction.original, chosen)

    @cached_property
    def _bundled(self) -> NgramStore:
        """The table on which cleanup's confidences were calibrated, whichever one suggests."""
        return (
            self._store if self._store.bundle.path == NGRAM_DATABASE else NgramStore(NGRAM_DATABASE)
        )

    @cached_property
    def _models(self) -> "CleanupModels":
        from oracle_desktop.cleanup.models import CleanupModels

        return CleanupModels(CLEANUP_DATABASE, self._bundled)

    @cached_property
    def _term_models(self) -> "TermModels":
        from oracle_desktop.cleanup.candidates.terms.matcher import TermModels

        return TermModels(self._models)

    @cached_property
    def _checker(self) -> "Checker":
        from oracle_desktop.cleanup.checker import Checker

        return Checker(self._models)

    @cached_property
    def _pipeline(self) -> "Pipeline":
        from oracle_desktop.cleanup.pipeline import Pipeline

        return Pipeline(self._models, self._variety, self._notices.append)

    @cached_property
    def _learner(self) -> "Learner":
        from oracle_desktop.learning.learner import Learner

        return Learner(self.profile, self._models)

    def _own(self) -> "Personal":
        from oracle_desktop.cleanup.candidates.personal import Personal
        from oracle_desktop.cleanup.candidates.terms.matcher import TermMatcher

        version, known = self.profile.version(), self._personal
        if known is None or known[0] != version:
            words = self.profile.own_words(self._bundled.key_frequency)
            proposers = [TermMatcher(self._term_models, words, self.profile.added_keys()).propose]
            known = self._personal = version, Personal(words, self.profile.corrections(), proposers)
        return known[1]
