"""The scores of all words at one place in a text, and where they came from."""

from dataclasses import dataclass, field

import numpy as np

from oracle_desktop.predict.ngrams.store import Row

NGRAM, DOCUMENT, PERSONAL, CONTEXT = "n-gram", "document", "personal", "context"
MODELS = (NGRAM, DOCUMENT, PERSONAL, CONTEXT)


@dataclass(slots=True)
class Forecast:
    scores: np.ndarray
    """By id. They sum to `total`, not to 1, so that blending touches only the words it raises."""
    rows: list[Row]
    total: float = 1.0
    capitals: np.ndarray | None = None
    """By id, the chance of a capital here, once the context model has had its say."""
    parts: list[tuple[str, np.ndarray | None, np.ndarray]] = field(default_factory=list)
    """What each model added: its name, the ids (None for all) and the amounts."""

    def add(self, model: str, ids: np.ndarray, amounts: np.ndarray) -> None:
        np.add.at(self.scores, ids, amounts)
        self.total += float(np.add.reduce(amounts))
        self.parts.append((model, ids, amounts))

    def shares(self, word: int) -> dict[str, float]:
        """Return each model's share of the word's score."""
        shares = dict.fromkeys(MODELS, 0.0)
        for model, ids, amounts in self.parts:
            amount = amounts[word] if ids is None else amounts[ids == word].sum()
            shares[model] += float(amount) / (self.scores.item(word) or 1)
        shares[NGRAM] = max(0.0, 1 - sum(shares.values()))
        return shares
