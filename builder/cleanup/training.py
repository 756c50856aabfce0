"""Trains a `Network` with PyTorch, to pick one of a group of examples or none of them."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import issparse
from tqdm import trange

from oracle_desktop.cleanup.network import Network
from oracle_desktop.errors import OracleError

_GROUPS_PER_STEP = 512
_LEARNING_RATE = 0.004
_LARGEST_LOGIT = 30


def train(
    inputs: Any,
    right: np.ndarray,
    groups: np.ndarray,
    hidden: list[int],
    *,
    epochs: int,
    decay: float,
) -> Network:
    """Fit a dense or sparse matrix, (examples, features), with AdamW and a falling rate.

    `groups` counts up from 0, and `right` marks at most one example of each. The loss of a group is
    log(1 + sum of exp(logit)) less the logit of its right example, which fits `network.shares`.
    With one example to a group, that is logistic regression.
    """
    try:
        import torch
    except ImportError as error:
        raise OracleError('Training needs PyTorch: pip install -e ".[neural]"') from error

    torch.manual_seed(0)
    random = np.random.default_rng(0)
    sizes = [inputs.shape[1], *hidden, 1]
    layers = torch.nn.ModuleList(torch.nn.Linear(*shape) for shape in pairwise(sizes))
    counts = np.bincount(groups)
    starts = counts.cumsum() - counts
    batches = max(1, len(counts) // _GROUPS_PER_STEP)
    optimiser = torch.optim.AdamW(
        layers.parameters(), _LEARNING_RATE, weight_decay=decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * batches)
    for _ in trange(epochs, desc="Training"):
        for chosen in np.array_split(random.permutation(len(counts)), batches):
            # For each example of the chosen groups: its group's place in the batch, and its row.
            members = np.repeat(np.arange(len(chosen)), counts[chosen])
            rows = starts[chosen][members] + np.arange(len(members)) - members.searchsorted(members)
            batch = inputs[rows]
            if issparse(batch):
                batch = batch.tocoo()
                state = torch.sparse_coo_tensor(
                    np.array(batch.coords), batch.data, batch.shape, check_invariants=False
                )
            else:
                state = torch.from_numpy(batch)
            for depth, layer in enumerate(layers):
                state = layer(state.relu() if depth else state)
            logits = state[:, 0].clamp(max=_LARGEST_LOGIT)
            odds = torch.zeros(len(chosen)).index_add(0, torch.from_numpy(members), logits.exp())
            loss = (odds.log1p().sum() - logits[torch.from_numpy(right[rows])].sum()) / len(chosen)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    weights = [tensor.numpy() for tensor in layers.state_dict().values()]
    return Network([np.vstack((w.T, b)) for w, b in zip(weights[::2], weights[1::2], strict=True)])


def train_ranker(
    features: np.ndarray, right: np.ndarray, groups: np.ndarray, hidden: list[int], epochs: int
) -> Network:
    """Train on standardised features, and return a network that takes them as they are.

    ((x - mean) / spread) W + b = x (W / spread) + (b - mean (W / spread))
    """
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    network = train((features - mean) / spread, right, groups, hidden, epochs=epochs, decay=0.25)
    first = network.layers[0]
    first[:-1] /= spread[:, None]
    first[-1] -= mean @ first[:-1]
    return network
