"""A small feed-forward network, run with NumPy."""

from dataclasses import dataclass

import numpy as np

from oracle_desktop.storage.bundle import Bundle


@dataclass
class Network:
    """ReLU layers and one linear output. The last row of each matrix is its bias."""

    layers: list[np.ndarray]

    @classmethod
    def load(cls, bundle: Bundle, name: str) -> "Network":
        layers: list[np.ndarray] = []
        while not layers or layers[-1].shape[1] > 1:
            layers.append(bundle.array(f"{name}.{len(layers)}").astype(np.float32))
        return cls(layers)

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}.{depth}": layer for depth, layer in enumerate(self.layers)}

    def logits(self, features: np.ndarray) -> np.ndarray:
        return self.finish(features @ self.layers[0][:-1])

    def finish(self, first: np.ndarray) -> np.ndarray:
        """Return the output, given the product of the input and the first layer's weights."""
        state = first + self.layers[0][-1]
        for layer in self.layers[1:]:
            state = np.maximum(state, 0) @ layer[:-1] + layer[-1]
        return state[..., 0]


def shares(logits: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Softmax within each group, against a fixed logit of 0 for "none of these"."""
    odds = np.exp(logits.clip(-30, 30))
    return odds / (1 + np.bincount(groups, odds)[groups])
