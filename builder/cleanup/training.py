"""Trains a `Network` with Adam, to pick one of a group of examples or none of them."""

from itertools import pairwise
from typing import Any

import numpy as np
from tqdm import trange

from oracle_desktop.cleanup.network import Network, shares

_GROUPS_PER_STEP = 512


def train(
    inputs: Any,
    right: np.ndarray,
    groups: np.ndarray,
    hidden: list[int],
    *,
    epochs: int,
    decay: float,
    rate: float = 0.004,
    seed: int = 0,
) -> Network:
    """Fit a dense or sparse matrix. With one example to a group, this is logistic regression.

    `groups` counts up from 0, and `right` marks at most one example of each.
    """
    random = np.random.default_rng(seed)
    sizes = [inputs.shape[1], *hidden, 1]
    layers = [
        random.normal(0, min(0.1, (2 / a) ** 0.5), (a + 1, b)).astype(np.float32)
        for a, b in pairwise(sizes)
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    counts = np.bincount(groups)
    starts = counts.cumsum() - counts
    batches = max(1, len(counts) // _GROUPS_PER_STEP)
    for epoch in trange(epochs, desc="Training"):
        for batch, chosen in enumerate(np.array_split(random.permutation(len(counts)), batches)):
            members = np.repeat(np.arange(len(chosen)), counts[chosen])
            rows = starts[chosen][members] + np.arange(len(members)) - members.searchsorted(members)
            step = epoch * batches + batch + 1
            pace = rate * (1 - step / (epochs * batches + 1))
            gradients = _gradients(layers, inputs[rows], right[rows], members)
            for layer, mean, square, gradient in zip(
                layers, means, squares, gradients, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient * gradient - square)
                layer *= 1 - pace * decay
                layer -= pace * mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-6)
    return Network(layers)


def _gradients(
    layers: list[np.ndarray], inputs: Any, right: np.ndarray, groups: np.ndarray
) -> list[np.ndarray]:
    states = [inputs]
    for layer in layers[:-1]:
        states.append(np.maximum(states[-1] @ layer[:-1] + layer[-1], 0))
    logits = (states[-1] @ layers[-1][:-1] + layers[-1][-1])[:, 0]
    error = ((shares(logits, groups) - right) / (groups[-1] + 1)).astype(np.float32)[:, None]
    gradients = []
    for depth in reversed(range(len(layers))):
        gradients.append(np.vstack((states[depth].T @ error, error.sum(axis=0))))
        if depth:
            error = error @ layers[depth][:-1].T * (states[depth] > 0)
    return gradients[::-1]


def train_ranker(
    features: np.ndarray, right: np.ndarray, groups: np.ndarray, hidden: list[int], epochs: int
) -> Network:
    """Train on standardised features, and return a network that takes them as they are."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    network = train((features - mean) / spread, right, groups, hidden, epochs=epochs, decay=0.25)
    first = network.layers[0]
    first[:-1] /= spread[:, None]
    first[-1] -= mean @ first[:-1]
    return network
