"""The speech model with one user's terms: what `Oracle` hands sound to."""

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

import numpy as np

from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.neural.speech.runtime import SpeechModel
from oracle_desktop.predict.ngrams.vocabulary import Vocabulary
from oracle_desktop.speech.pauses import LIVE, RECORDED
from oracle_desktop.speech.recogniser import Recogniser
from oracle_desktop.speech.terms import Terms
from oracle_desktop.speech.transcript import Phrase
from oracle_desktop.text.wordlists import list_lines

_MOST_THREADS = 4


class Listener:
    def __init__(
        self,
        vocabulary: Vocabulary,
        own_terms: Callable[[], list[str]],
        version: Callable[[], object],
        cores: int,
    ) -> None:
        """`version` gives another value whenever `own_terms` may."""
        self._vocabulary = vocabulary
        self._own_terms = own_terms
        self._version = version
        self._terms_at = lru_cache(maxsize=2)(self._terms)
        self._threads = min(cores, _MOST_THREADS)
        self._loading = threading.Lock()
        self._recogniser: Recogniser | None = None

    def terms(self, *, live: bool = False) -> Terms:
        return self._terms_at(self._version(), live)

    def phrases(self, blocks: Iterable[np.ndarray], *, live: bool = False) -> Iterator[Phrase]:
        """Load the model now, if this is its first use, and then follow `blocks` of samples."""
        with self._loading:
            if self._recogniser is None:
                model = SpeechModel(SPEECH_MODEL.checked_folder(), self._threads)
                self._recogniser = Recogniser(model)
        terms_now = partial(self.terms, live=live)
        terms_now()  # They too are built now, and not after the first pause.
        return self._recogniser.phrases(blocks, terms_now, LIVE if live else RECORDED)

    def _terms(self, _version: object, live: bool) -> Terms:
        commands = list_lines("speech-commands") if live else ()
        return Terms([*commands, *self._own_terms()], self._usual_form)

    def _usual_form(self, word: str) -> str | None:
        vocabulary = self._vocabulary
        return vocabulary.forms[vocabulary.ids[word]] if vocabulary.is_known(word) else None
