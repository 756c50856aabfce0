"""Oracle Desktop: next-word suggestions and dictation cleanup that stay on your machine."""

from oracle_desktop.errors import Cancelled, OracleError
from oracle_desktop.oracle import Oracle
from oracle_desktop.predict.results import Explanation, Suggestion
from oracle_desktop.speech.transcript import Doubt, Transcript, Word
from oracle_desktop.text.corrections import Cleanup, Correction

__version__ = "2.0.0"
__all__ = [
    "Cancelled",
    "Cleanup",
    "Correction",
    "Doubt",
    "Explanation",
    "Oracle",
    "OracleError",
    "Suggestion",
    "Transcript",
    "Word",
]
