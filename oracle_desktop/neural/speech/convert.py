"""Turns Parakeet's safetensors into three ONNX graphs with 8-bit weights.

Parakeet is a token-and-duration transducer (TDT). The encoder, a FastConformer, reads the whole
sound once. The predictor, an LSTM, reads the pieces written so far. The joint network takes one
output of each, and gives the chances of the next piece and of how many frames it lasts.

Each layer of the encoder changes the state, which is (frames, 1024), in five steps:

    state += feed_forward(norm(state)) / 2
    state += attention(norm(state))
    state += convolution(norm(state))
    state += feed_forward(norm(state)) / 2
    state = norm(state)
"""

import json
from pathlib import Path

import numpy as np

from oracle_desktop.errors import Progress
from oracle_desktop.neural.graph import FLOAT, INT64, RUNTIME, Graph, Port, read_tensor
from oracle_desktop.neural.speech import layout
from oracle_desktop.neural.speech.layout import ENCODER_SIZE, HEADS, PREDICTOR_SIZE, STATE_SIZE

_HEAD_SIZE = ENCODER_SIZE // HEADS
_BATCH_NORM_EPSILON = 1e-5


def convert(source: Path, target: Path, progress: Progress) -> None:
    ids = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    pieces = [piece.replace("▁", " ") for piece in sorted(ids, key=ids.get)]
    (target / layout.PIECES).write_text(json.dumps(pieces))
    tensors = source / "model.safetensors"
    with (target / layout.WEIGHTS).open("wb") as weights:
        _Joint(tensors, Graph(weights)).build(target / layout.JOINT, len(pieces))
        _Predictor(tensors, Graph(weights)).build(target / layout.PREDICTOR)
        _Encoder(tensors, Graph(weights)).build(target / layout.ENCODER, progress)


class _Network:
    def __init__(self, tensors: Path, graph: Graph) -> None:
        self._tensors = tensors
        self._graph = graph
        self._op = graph.op

    def _tensor(self, name: str) -> np.ndarray:
        return read_tensor(self._tensors, name)

    def _affine(self, state: str, name: str, outputs: tuple[str, ...] = ()) -> str:
        product = self._graph.linear_by_block(state, self._tensor(f"{name}.weight"))
        return self._op("Add", product, self._tensor(f"{name}.bias"), outputs=outputs)

    def _split(self, state: str, sizes: list[int]) -> list[str]:
        """Part the columns of `state`."""
        parts = [f"{state}_{place}" for place in range(len(sizes))]
        self._op("Split", state, np.array(sizes, np.int64), axis=-1, outputs=parts)
        return parts


class _Joint(_Network):
    def build(self, path: Path, piece_count: int) -> None:
        hidden = self._op("Relu", self._op("Add", "frame", "predicted"))
        # The blank, which writes nothing, comes after the last piece.
        sizes = {"pieces": piece_count + 1, "durations": layout.DURATIONS}
        if len(self._tensor("joint.head.bias")) != sum(sizes.values()):
            raise ValueError("it is not built like Parakeet TDT")
        parts = self._split(self._affine(hidden, "joint.head"), list(sizes.values()))
        for name, part in zip(sizes, parts, strict=True):
            self._op("LogSoftmax", part, outputs=[name])
        self._graph.save(
            path,
            [("frame", FLOAT, [PREDICTOR_SIZE]), ("predicted", FLOAT, ["batch", PREDICTOR_SIZE])],
            [(name, FLOAT, ["batch", size]) for name, size in sizes.items()],
        )


class _Predictor(_Network):
    def build(self, path: Path) -> None:
        old = self._split("state", [PREDICTOR_SIZE] * 2 * layout.PREDICTOR_LAYERS)
        output = self._op("Gather", self._tensor("decoder.embedding.weight"), "piece")
        new: list[str] = []
        for layer in range(layout.PREDICTOR_LAYERS):
            output, cell = self._lstm(layer, output, old[2 * layer], old[2 * layer + 1])
            new += output, cell
        self._op("Concat", *new, axis=1, outputs=["new_state"])
        self._affine(output, "decoder.decoder_projector", ("predicted",))
        self._graph.save(
            path,
            [("piece", INT64, ["batch"]), ("state", FLOAT, ["batch", STATE_SIZE])],
            [("predicted", FLOAT, None), ("new_state", FLOAT, None)],
        )

    def _lstm(self, layer: int, below: str, output: str, cell: str) -> tuple[str, str]:
        """One step: cell = σ(forget) cell + σ(admit) tanh(new); output = σ(emit) tanh(cell)."""
        op = self._op
        weights, biases = (
            [self._tensor(f"decoder.lstm.{kind}_{side}_l{layer}") for side in ("ih", "hh")]
            for kind in ("weight", "bias")
        )
        gates = self._graph.linear_by_block(op("Concat", below, output, axis=1), np.hstack(weights))
        admit, forget, new, emit = self._split(
            op("Add", gates, np.add(*biases)), [PREDICTOR_SIZE] * 4
        )
        kept = op("Mul", op("Sigmoid", forget), cell)
        cell = op("Add", kept, op("Mul", op("Sigmoid", admit), op("Tanh", new)))
        return op("Mul", op("Sigmoid", emit), op("Tanh", cell)), cell


class _Encoder(_Network):
    def build(self, path: Path, progress: Progress) -> None:
        state = self._subsample("features")
        for layer in range(layout.ENCODER_LAYERS):
            progress(layer, layout.ENCODER_LAYERS)
            name = f"encoder.layers.{layer}"
            state = self._op("Add", state, self._feed_forward(state, name, 1))
            state = self._op("Add", state, self._attention(state, name))
            state = self._op("Add", state, self._convolution(state, name))
            state = self._op("Add", state, self._feed_forward(state, name, 2))
            state = self._norm(state, f"{name}.norm_out")
        self._affine(state, "encoder_projector", ("encoded",))
        inputs: list[Port] = [
            ("features", FLOAT, [1, 1, "feature_frames", layout.MEL_BANDS]),
            ("distances", FLOAT, ["distances", ENCODER_SIZE]),
            ("distance_rows", INT64, [HEADS, "frames", "frames"]),
        ]
        self._graph.save(path, inputs, [("encoded", FLOAT, None)])

    def _subsample(self, state: str) -> str:
        """Halve time and frequency three times, then flatten each frame to the encoder's size."""

        def convolve(state: str, layer: int, **attributes: object) -> str:
            name = f"encoder.subsampling.layers.{layer}"
            weight, bias = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")
            return self._op("Conv", state, weight, bias, outputs=(), **attributes)

        channels = len(self._tensor("encoder.subsampling.layers.0.bias"))
        halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
        state = self._op("Relu", convolve(state, 0, **halving))
        for depthwise in (2, 5):
            state = convolve(state, depthwise, group=channels, **halving)
            state = self._op("Relu", convolve(state, depthwise + 1))
        # These weights stay exact: rounding here would reach every layer.
        weight = self._tensor("encoder.subsampling.linear.weight").T.copy()
        state = self._reshape(self._transpose(state, 0, 2, 1, 3), -1, len(weight))
        bias = self._tensor("encoder.subsampling.linear.bias")
        return self._op("Add", self._op("MatMul", state, weight), bias)

    def _feed_forward(self, state: str, layer: str, which: int) -> str:
        name = f"{layer}.feed_forward{which}"
        normed = self._norm(state, f"{layer}.norm_feed_forward{which}")
        hidden = self._silu(self._linear(normed, f"{name}.linear1"))
        return self._graph.linear_by_row(hidden, self._tensor(f"{name}.linear2.weight") / 2)

    def _attention(self, state: str, layer: str) -> str:
        """score[i, j] = ((query[i] + u) · key[j] + (query[i] + v) · distance[i - j]) / √size."""
        op, name = self._op, f"{layer}.self_attn"

        def by_head(state: str, projection: str) -> str:  # (rows, heads, head size)
            return self._reshape(self._linear(state, f"{name}.{projection}"), -1, HEADS, _HEAD_SIZE)

        normed = self._norm(state, f"{layer}.norm_self_att")
        query, key, value = (by_head(normed, f"{part}_proj") for part in "qkv")

        def scores(bias: str, against: str) -> str:  # (heads, frames, rows of `against`)
            biased = self._transpose(op("Add", query, self._tensor(f"{name}.{bias}")), 1, 0, 2)
            return op("MatMul", biased, self._transpose(against, 1, 2, 0))

        by_distance = scores("bias_v", by_head("distances", "relative_k_proj"))
        by_position = op("GatherElements", by_distance, "distance_rows", axis=2)
        total = op("Add", scores("bias_u", key), by_position)
        shares = op("Softmax", op("Mul", total, np.float32(_HEAD_SIZE**-0.5)))
        attended = self._transpose(op("MatMul", shares, self._transpose(value, 1, 0, 2)), 1, 0, 2)
        return self._linear(self._reshape(attended, -1, ENCODER_SIZE), f"{name}.o_proj")

    def _convolution(self, state: str, layer: str) -> str:
        op, name = self._op, f"{layer}.conv"
        doubled = self._linear(self._norm(state, f"{layer}.norm_conv"), f"{name}.pointwise_conv1")
        signal, gate = self._split(doubled, [ENCODER_SIZE] * 2)
        gated = op("Mul", signal, op("Sigmoid", gate))
        # The batch norm that follows the kernel is folded into it.
        deviation = np.sqrt(self._tensor(f"{name}.norm.running_var") + _BATCH_NORM_EPSILON)
        gain = self._tensor(f"{name}.norm.weight") / deviation
        bias = self._tensor(f"{name}.norm.bias") - self._tensor(f"{name}.norm.running_mean") * gain
        kernel = self._tensor(f"{name}.depthwise_conv.weight") * gain[:, None, None]
        reach = kernel.shape[-1] // 2
        # The runtime's fast depthwise convolution is for pictures, so time is a picture's one row.
        row = self._reshape(self._transpose(gated, 1, 0), 1, ENCODER_SIZE, 1, -1)
        row = op("Conv", row, kernel[:, :, None], bias, group=ENCODER_SIZE, pads=[0, reach] * 2)
        mixed = self._transpose(self._reshape(row, ENCODER_SIZE, -1), 1, 0)
        return self._linear(self._silu(mixed), f"{name}.pointwise_conv2")

    def _linear(self, state: str, name: str) -> str:
        matrix = self._tensor(f"{name}.weight")
        return self._graph.linear_by_row(state, matrix.reshape(len(matrix), -1))

    def _norm(self, state: str, name: str) -> str:
        scale, shift = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")
        return self._op("LayerNormalization", state, scale, shift)

    def _silu(self, state: str) -> str:
        return self._op("QuickGelu", state, domain=RUNTIME, alpha=1.0)  # With alpha 1 it is SiLU.

    def _reshape(self, state: str, *shape: int) -> str:
        return self._op("Reshape", state, np.array(shape, np.int64))

    def _transpose(self, state: str, *order: int) -> str:
        return self._op("Transpose", state, perm=order)
