"""Turns a Llama-style model's safetensors into an ONNX graph with 8-bit weights."""

import json
import shutil
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper  # Also teaches NumPy bfloat16.
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from oracle_desktop.errors import Progress
from oracle_desktop.neural.files import (
    CONFIG,
    EMBEDDINGS,
    GRAPH,
    POSITIONS,
    TOKENIZER,
    WEIGHTS,
    ContextModelError,
)

_BLOCK = 64
_SOURCE = "model.safetensors"
_RUNTIME = "com.microsoft"


def convert(source: Path, target: Path, progress: Progress) -> None:
    for name in (CONFIG, TOKENIZER, _SOURCE):
        if not (source / name).is_file():
            raise ContextModelError(f"{source} does not hold the model: it has no {name}.")
    for name in (CONFIG, TOKENIZER):
        shutil.copyfile(source / name, target / name)
    try:
        Tokenizer.from_file(str(source / TOKENIZER))
        config = json.loads((source / CONFIG).read_bytes())
        if config["model_type"] != "llama" or not config["tie_word_embeddings"]:
            raise ValueError("it is not built like SmolLM2")
        with (target / WEIGHTS).open("wb") as weights:
            graph = _Graph(source / _SOURCE, config, weights)
            graph.tensor("embed_tokens").astype(np.float16).tofile(target / EMBEDDINGS)
            model = graph.build(progress)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ContextModelError(f"The model in {source} is damaged or unfit: {error}") from error
    (target / GRAPH).write_bytes(model.SerializeToString())


class _Graph:
    def __init__(self, source: Path, config: dict[str, Any], weights: BinaryIO) -> None:
        self._source = source
        self._config = config
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def tensor(self, *names: str) -> np.ndarray:
        """Return the named weights, one above the other."""
        with safe_open(self._source, "numpy") as file:
            tensors = [file.get_tensor(f"model.{name}.weight") for name in names]
        stacked = np.concatenate(tensors).astype(np.float32)
        if not np.isfinite(stacked).all():
            raise ValueError(f"{names[0]} holds values that are not numbers")
        return stacked

    def build(self, progress: Progress) -> onnx.ModelProto:
        config, layers = self._config, self._config["num_hidden_layers"]
        head = config["hidden_size"] // config["num_attention_heads"]
        angles = np.outer(range(POSITIONS), config["rope_theta"] ** -(np.arange(0, head, 2) / head))
        rotary = [self._constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]
        state = "embeddings"
        for layer in range(layers):
            progress(layer, layers)
            state = self._op("Add", [state, self._attention(state, layer, rotary)])
            state = self._op("Add", [state, self._feed_forward(state, layer)])
        state = self._norm(self._op("Gather", [state, "wanted"], axis=1), "norm")
        logits = self._linear(state, "embed_tokens")
        self._nodes.append(helper.make_node("LogSoftmax", [logits], ["log_chances"]))

        value = helper.make_tensor_value_info
        cache = [1, config["num_key_value_heads"], "capacity", head]
        caches = [f"{part}{layer}" for layer in range(layers) for part in ("keys", "values")]
        inputs = [
            value("embeddings", TensorProto.FLOAT, [1, "new", config["hidden_size"]]),
            value("positions", TensorProto.INT64, [1, "new"]),
            value("mask", TensorProto.FLOAT, [1, 1, "new", "all"]),
            value("wanted", TensorProto.INT64, ["count"]),
            value("last", TensorProto.INT32, [1]),
            value("total", TensorProto.INT32, []),
            *(value(name, TensorProto.FLOAT, cache) for name in caches),
        ]
        outputs = [
            value("log_chances", TensorProto.FLOAT, None),
            *(value(f"new_{name}", TensorProto.FLOAT, None) for name in caches),
        ]
        graph = helper.make_graph(self._nodes, "context", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _attention(self, state: str, layer: int, rotary: list[str]) -> str:
        name, caches = f"layers.{layer}", [f"keys{layer}", f"values{layer}"]
        normed = self._norm(state, f"{name}.input_layernorm")
        packed = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        attended = self._op(
            "GroupQueryAttention",
            [packed, "", "", *caches, "last", "total", *rotary, "positions", "mask"],
            [f"new_{cache}" for cache in caches],
            domain=_RUNTIME,
            num_heads=self._config["num_attention_heads"],
            kv_num_heads=self._config["num_key_value_heads"],
            do_rotary=1,
        )
        return self._linear(attended, f"{name}.self_attn.o_proj")

    def _feed_forward(self, state: str, layer: int) -> str:
        name = f"layers.{layer}"
        normed = self._norm(state, f"{name}.post_attention_layernorm")
        gate = self._linear(normed, f"{name}.mlp.gate_proj")
        gate = self._op("QuickGelu", [gate], domain=_RUNTIME, alpha=1.0)  # With alpha 1 it is SiLU.
        raised = self._op("Mul", [gate, self._linear(normed, f"{name}.mlp.up_proj")])
        return self._linear(raised, f"{name}.mlp.down_proj")

    def _norm(self, state: str, name: str) -> str:
        inputs = [state, self._constant(self.tensor(name))]
        return self._op(
            "SimplifiedLayerNormalization", inputs, epsilon=self._config["rms_norm_eps"]
        )

    def _linear(self, state: str, *names: str) -> str:
        matrix = self.tensor(*names)
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, _BLOCK)
        scales = np.maximum(blocks.max(axis=2), -blocks.min(axis=2)).clip(min=1e-12) / 127
        blocks /= scales[..., None]
        blocks += 128.5
        inputs = [state, self._constant(blocks.astype(np.uint8)), self._constant(scales)]
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self._op("MatMulNBits", inputs, None, domain=_RUNTIME, **shape)

    def _op(self, kind: str, inputs: list[str], more: list[str] | None = None, **keys: Any) -> str:
        output = f"step{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output, *(more or [])], **keys))
        return output

    def _constant(self, array: np.ndarray) -> str:
        """Write `array` to the weights file, so that no more than one is in memory at a time."""
        tensor = numpy_helper.from_array(array, f"constant{len(self._constants)}")
        offset = self._weights.seek(-(-self._weights.tell() // 4096) * 4096)
        length = self._weights.write(tensor.raw_data)
        self._constants.append(
            TensorProto(
                name=tensor.name,
                dims=tensor.dims,
                data_type=tensor.data_type,
                data_location=TensorProto.EXTERNAL,
                external_data=[
                    onnx.StringStringEntryProto(key=key, value=str(value))
                    for key, value in (
                        ("location", WEIGHTS),
                        ("offset", offset),
                        ("length", length),
                    )
                ],
            )
        )
        return str(tensor.name)
