"""Writes a trained tagger as an ONNX graph with its weights rounded to bytes.

The graph is BERT's encoder. The state is (1, pieces, width), and each layer computes
    state = norm(state + linear(attention(query(state), key(state), value(state))))
    state = norm(state + linear(gelu(linear(state))))
One last linear layer gives each piece's logits.
"""

import json
import shutil
from pathlib import Path

import numpy as np

from oracle_desktop.neural.graph import FLOAT, INT64, RUNTIME, Graph, read_tensor
from oracle_desktop.neural.punctuation import GRAPH, PUNCTUATION_MODEL, TOKENIZER, WEIGHTS, WINDOW

CONFIG, TENSORS = "config.json", "model.safetensors"


class _Encoder:
    """Adds BERT's parts to a graph. Tensors go by the names that `transformers` saves."""

    def __init__(self, trained: Path, graph: Graph) -> None:
        self._tensors = trained / TENSORS
        self._config = json.loads((trained / CONFIG).read_bytes())
        self._graph = graph

    def logits(self, pieces: str) -> str:
        state = self._embed(pieces)
        for number in range(self._config["num_hidden_layers"]):
            state = self._layer(state, f"bert.encoder.layer.{number}")
        product = self._graph.op("MatMul", state, self._tensor("classifier.weight").T)
        return self._graph.op("Add", product, self._tensor("classifier.bias"), outputs=["logits"])

    def _tensor(self, name: str) -> np.ndarray:
        return read_tensor(self._tensors, name)

    def _embed(self, pieces: str) -> str:
        op, name = self._graph.op, "bert.embeddings"
        table = self._tensor(f"{name}.word_embeddings.weight")
        scales = np.abs(table).max(axis=1, keepdims=True).clip(min=1e-12) / 127
        rounded = op("Gather", np.rint(table / scales).astype(np.int8), pieces)
        words = op("Mul", op("Cast", rounded, to=FLOAT), op("Gather", scales, pieces))
        positions = self._tensor(f"{name}.position_embeddings.weight")[: 1 + WINDOW]
        positions += self._tensor(f"{name}.token_type_embeddings.weight")[0]
        used = op("Slice", positions, np.zeros(1, np.int64), op("Shape", pieces, start=1))
        return self._add_and_norm(words, used, name)

    def _layer(self, state: str, name: str) -> str:
        parts = [
            self._linear(state, f"{name}.attention.self.{part}")
            for part in ("query", "key", "value")
        ]
        heads = self._config["num_attention_heads"]
        attended = self._graph.op("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=heads)
        mixed = self._linear(attended, f"{name}.attention.output.dense")
        state = self._add_and_norm(state, mixed, f"{name}.attention.output")
        widened = self._graph.op("Gelu", self._linear(state, f"{name}.intermediate.dense"))
        narrowed = self._linear(widened, f"{name}.output.dense")
        return self._add_and_norm(state, narrowed, f"{name}.output")

    def _linear(self, state: str, name: str) -> str:
        product = self._graph.linear_by_block(state, self._tensor(f"{name}.weight"))
        return self._graph.op("Add", product, self._tensor(f"{name}.bias"))

    def _add_and_norm(self, one: str, other: str, name: str) -> str:
        weight, bias = (self._tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total, epsilon = self._graph.op("Add", one, other), self._config["layer_norm_eps"]
        return self._graph.op("LayerNormalization", total, weight, bias, epsilon=epsilon)


def export(trained: Path, output: Path) -> None:
    """Make the folder that `train` wrote ready to run, in `output`."""
    output.mkdir(parents=True, exist_ok=True)
    with (output / WEIGHTS).open("wb") as weights:
        graph = Graph(weights)
        logits = _Encoder(trained, graph).logits("pieces")
    graph.save(output / GRAPH, [("pieces", INT64, [1, "length"])], [(logits, FLOAT, None)])
    shutil.copyfile(trained / TOKENIZER, output / TOKENIZER)
    PUNCTUATION_MODEL.write_manifest(output)
