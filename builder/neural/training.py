"""Fine-tunes a BERT, such as all-MiniLM-L6-v2, to restore marks and capitals to bare words.

The loss is the cross-entropy of the marks plus that of the cases. Training runs for a given time.
The encoder is written out here because `transformers` cannot be installed beside `tokenizers` 1.
"""

import json
import shutil
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from builder.neural.export import CONFIG, TENSORS
from builder.neural.windows import Windows
from oracle_desktop.neural.punctuation import BOUNDARY, CASES, MARKS, OPENING, TOKENIZER

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_RATE, _BETAS = 2e-4, (0.9, 0.98)
_WARM_UP_STEPS = 100
_DECAY = 0.7
"""The last share of the time, over which the rate falls to zero."""
_SWAPPED = 0.02
"""The share of pieces that are swapped at random, as a recogniser's errors would be."""
_WORD_EMBEDDINGS = "bert.embeddings.word_embeddings.weight"


class _Bert:
    """The graph of `export.py`, on (batch, pieces, width), with a new classifier."""

    def __init__(self, base: Path) -> None:
        self._config = json.loads((base / CONFIG).read_bytes())
        tensors = {
            f"bert.{name}": tensor
            for name, tensor in load_file(base / TENSORS).items()
            if tensor.is_floating_point() and not name.startswith("pooler")
        }
        labels = len(MARKS) + len(CASES)
        tensors["classifier.weight"] = 0.02 * torch.randn(labels, self._config["hidden_size"])
        tensors["classifier.bias"] = torch.zeros(labels)
        self.tensors = {
            name: tensor.float().to(_DEVICE).requires_grad_() for name, tensor in tensors.items()
        }
        self.tensors[_WORD_EMBEDDINGS].requires_grad_(_DEVICE == "cuda")  # Too slow on a CPU.

    def logits(self, pieces: torch.Tensor) -> torch.Tensor:
        state = self._norm(
            functional.embedding(pieces, self.tensors[_WORD_EMBEDDINGS])
            + self.tensors["bert.embeddings.position_embeddings.weight"][: pieces.shape[1]]
            + self.tensors["bert.embeddings.token_type_embeddings.weight"][0],
            "bert.embeddings",
        )
        for number in range(self._config["num_hidden_layers"]):
            state = self._layer(state, f"bert.encoder.layer.{number}")
        return self._linear(state, "classifier")

    def _layer(self, state: torch.Tensor, name: str) -> torch.Tensor:
        by_head = [  # Each is (batch, heads, pieces, width / heads).
            self._linear(state, f"{name}.attention.self.{part}")
            .unflatten(-1, (self._config["num_attention_heads"], -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        ]
        attended = functional.scaled_dot_product_attention(*by_head).transpose(1, 2).flatten(2)
        mixed = self._linear(attended, f"{name}.attention.output.dense")
        state = self._norm(state + mixed, f"{name}.attention.output")
        widened = functional.gelu(self._linear(state, f"{name}.intermediate.dense"))
        return self._norm(state + self._linear(widened, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, state: torch.Tensor, name: str) -> torch.Tensor:
        return functional.linear(state, *self._weight_and_bias(name))

    def _norm(self, state: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = self._weight_and_bias(f"{name}.LayerNorm")
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(state, weight.shape, weight, bias, epsilon)

    def _weight_and_bias(self, name: str) -> tuple[torch.Tensor, torch.Tensor]:
        return self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]


def _loss(bert: _Bert, windows: torch.Tensor) -> torch.Tensor:
    pieces, marks, cases = windows.unbind(-1)  # Each is (batch, pieces).
    swapped = (torch.rand(pieces.shape, device=_DEVICE) < _SWAPPED) & (pieces != BOUNDARY)
    pieces = torch.where(swapped, pieces.roll(1, 0), pieces)
    logits = bert.logits(functional.pad(pieces, (1, 0), value=OPENING))[:, 1:].flatten(0, 1).float()
    for_marks, for_cases = logits.split([len(MARKS), len(CASES)], -1)
    entropy = functional.cross_entropy
    return entropy(for_marks, marks.flatten()) + entropy(for_cases, cases.flatten())


def train(base: Path, corpus: Path, output: Path, weights: Path, seconds: int, batch: int) -> None:
    """Fine-tune the model in the folder `base`, and write it to the folder `output`."""
    windows = Windows(corpus, weights, base)
    torch.manual_seed(0)
    bert = _Bert(base)
    trained = [tensor for tensor in bert.tensors.values() if tensor.requires_grad]
    optimiser = torch.optim.AdamW(trained, _RATE, betas=_BETAS)
    started, step = time.monotonic(), 0
    while (elapsed := time.monotonic() - started) < seconds:
        step += 1
        scale = min(step / _WARM_UP_STEPS, 1.0, (1 - elapsed / seconds) / _DECAY)
        optimiser.param_groups[0]["lr"] = _RATE * scale
        with torch.autocast(_DEVICE, torch.bfloat16, enabled=_DEVICE == "cuda"):
            loss = _loss(bert, torch.from_numpy(windows.draw(batch)).to(_DEVICE))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step in (1, 20) or step % 250 == 0:
            print(f"Step {step}, {elapsed:.0f} s: loss {loss.item():.3f}", flush=True)
    output.mkdir(parents=True, exist_ok=True)
    halves = {name: tensor.detach().half().cpu() for name, tensor in bert.tensors.items()}
    save_file(halves, output / TENSORS)
    for name in (CONFIG, TOKENIZER):
        shutil.copyfile(base / name, output / name)
