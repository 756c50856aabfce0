"""A small feed-forward network, run with NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oracle_desktop.storage.bundle import Bundle, DatabaseError


@dataclass
class Network:
    """ReLU layers and one linear output: h = max(0, x W + b) for each layer but the last."""

    layers: list[np.ndarray]
    """Each is (inputs + 1, outputs): W, and b as its last row."""

    @classmethod
    def load(cls, bundle: Bundle, name: str, inputs: Sequence[str]) -> "Network":
        """Load a network, and refuse it if the stored names of its inputs are not `inputs`."""
        if _names(bundle, name, inputs) != list(inputs):
            raise _mismatch(bundle, name)
        layers: list[np.ndarray] = []
        while not layers or layers[-1].shape[1] > 1:
            layers.append(bundle.array(f"{name}.{len(layers)}").astype(np.float32))
        return cls(layers)

    @classmethod
    def load_for(
        cls, bundle: Bundle, name: str, features: Sequence[str], unnamed: Sequence[str]
    ) -> "Network":
        """Load a network so that it takes the columns `features`, or refuse one that cannot.

        `unnamed` lists the inputs of a network that was stored without their names. A feature that
        the network was not trained with gets no weight.
        """
        trained = _names(bundle, name, unnamed)
        network = cls.load(bundle, name, trained)
        first = network.layers[0]
        if len(trained) != len(first) - 1 or not set(trained) <= set(features):
            raise _mismatch(bundle, name)
        network.layers[0] = np.zeros((len(features) + 1, first.shape[1]), np.float32)
        network.layers[0][[*map(features.index, trained), -1]] = first
        return network

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}.{depth}": layer for depth, layer in enumerate(self.layers)}

    def logits(self, features: np.ndarray) -> np.ndarray:
        """Map (examples, features) to (examples,)."""
        return self.finish(features @ self.layers[0][:-1])

    def finish(self, first: np.ndarray) -> np.ndarray:
        """Return the output, given the product of the input and the first layer's weights."""
        state = first + self.layers[0][-1]
        for layer in self.layers[1:]:
            state = np.maximum(state, 0) @ layer[:-1] + layer[-1]
        return state[..., 0]


def _names(bundle: Bundle, name: str, unnamed: Sequence[str]) -> list[str]:
    return bundle.meta.get(f"{name}.features", " ".join(unnamed)).split()


def _mismatch(bundle: Bundle, name: str) -> DatabaseError:
    return DatabaseError(
        f"The {name} network in {bundle.path} was trained on features that this version does not "
        "compute. Build it again with this version's builder."
    )


def shares(logits: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Softmax within each group, against a fixed logit of 0 for "none of these".

    share[i] = exp(logit[i]) / (1 + sum of exp(logit[j]) over the j in i's group)
    """
    odds = np.exp(logits.clip(-30, 30))
    return odds / (1 + np.bincount(groups, odds)[groups])
