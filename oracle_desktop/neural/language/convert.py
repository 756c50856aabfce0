"""Turns a Llama-style model's safetensors into an ONNX graph with 8-bit weights.

Each layer adds two terms to the state, which is (1, new pieces, hidden size):

    state += attention(rms_norm(state))
    state += down(silu(gate(rms_norm(state))) * up(rms_norm(state)))

The graph takes its own positions and attention mask, so that one pass can read a tree of texts.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from oracle_desktop.errors import Progress
from oracle_desktop.neural.graph import FLOAT, INT32, INT64, RUNTIME, Graph, Port, read_tensor
from oracle_desktop.neural.language.layout import (
    CONFIG,
    EMBEDDINGS,
    GRAPH,
    POSITIONS,
    TOKENIZER,
    WEIGHTS,
)


def convert(source: Path, target: Path, progress: Progress) -> None:
    for name in (CONFIG, TOKENIZER):
        shutil.copyfile(source / name, target / name)
    Tokenizer.from_file(str(source / TOKENIZER))
    config = json.loads((source / CONFIG).read_bytes())
    if config["model_type"] != "llama" or not config["tie_word_embeddings"]:
        raise ValueError("it is not built like SmolLM2")
    with (target / WEIGHTS).open("wb") as weights:
        llama = _Llama(source / "model.safetensors", config, Graph(weights))
        llama.tensor("embed_tokens").astype(np.float16).tofile(target / EMBEDDINGS)
        llama.build(target / GRAPH, progress)


class _Llama:
    def __init__(self, source: Path, config: dict[str, Any], graph: Graph) -> None:
        self._source = source
        self._config = config
        self._graph = graph

    def tensor(self, *names: str) -> np.ndarray:
        """Return the named weights, one above the other."""
        return np.concatenate([read_tensor(self._source, f"model.{name}.weight") for name in names])

    def build(self, path: Path, progress: Progress) -> None:
        config, graph, layers = self._config, self._graph, self._config["num_hidden_layers"]
        head = config["hidden_size"] // config["num_attention_heads"]
        # Rotary positions: angle[position, i] = position * theta ** (-2i / head).
        angles = np.outer(range(POSITIONS), config["rope_theta"] ** -(np.arange(0, head, 2) / head))
        rotary = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]
        state = "embeddings"
        for layer in range(layers):
            progress(layer, layers)
            state = graph.op("Add", state, self._attention(state, layer, rotary))
            state = graph.op("Add", state, self._feed_forward(state, layer))
        state = self._norm(graph.op("Gather", state, "wanted", axis=1), "norm")
        graph.op("LogSoftmax", self._linear(state, "embed_tokens"), outputs=["log_chances"])

        cache = [1, config["num_key_value_heads"], "capacity", head]
        caches = [f"{part}{layer}" for layer in range(layers) for part in ("keys", "values")]
        inputs: list[Port] = [
            ("embeddings", FLOAT, [1, "new", config["hidden_size"]]),
            ("positions", INT64, [1, "new"]),
            ("mask", FLOAT, [1, 1, "new", "all"]),
            ("wanted", INT64, ["count"]),
            ("last", INT32, [1]),
            ("total", INT32, []),
            *((name, FLOAT, cache) for name in caches),
        ]
        outputs = ["log_chances", *(f"new_{name}" for name in caches)]
        graph.save(path, inputs, [(name, FLOAT, None) for name in outputs])

    def _attention(self, state: str, layer: int, rotary: list[str]) -> str:
        name, caches = f"layers.{layer}", [f"keys{layer}", f"values{layer}"]
        normed = self._norm(state, f"{name}.input_layernorm")
        packed = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        attended = self._graph.op(
            "GroupQueryAttention",
            *(packed, "", "", *caches, "last", "total", *rotary, "positions", "mask"),
            outputs=[f"attended{layer}", *(f"new_{cache}" for cache in caches)],
            domain=RUNTIME,
            num_heads=self._config["num_attention_heads"],
            kv_num_heads=self._config["num_key_value_heads"],
            do_rotary=1,
        )
        return self._linear(attended, f"{name}.self_attn.o_proj")

    def _feed_forward(self, state: str, layer: int) -> str:
        name, graph = f"layers.{layer}", self._graph
        normed = self._norm(state, f"{name}.post_attention_layernorm")
        gate = self._linear(normed, f"{name}.mlp.gate_proj")
        gate = graph.op("QuickGelu", gate, domain=RUNTIME, alpha=1.0)  # With alpha 1 it is SiLU.
        raised = graph.op("Mul", gate, self._linear(normed, f"{name}.mlp.up_proj"))
        return self._linear(raised, f"{name}.mlp.down_proj")

    def _norm(self, state: str, name: str) -> str:
        epsilon = self._config["rms_norm_eps"]
        return self._graph.op(
            "SimplifiedLayerNormalization", state, self.tensor(name), epsilon=epsilon
        )

    def _linear(self, state: str, *names: str) -> str:
        return self._graph.linear_by_block(state, self.tensor(*names))
