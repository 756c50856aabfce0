"""Builds ONNX graphs from published weights, without PyTorch. Every converter uses it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper  # Also teaches NumPy bfloat16.
from safetensors import safe_open

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""
FLOAT, INT32, INT64 = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64

Operand = str | np.ndarray | np.generic
"""The name of a value in the graph, or a constant."""
Port = tuple[str, int, Sequence[int | str] | None]
"""An input's or output's name, element type and shape. A text is a size that varies."""

_PAGE = 4096
"""Constants this large go to the weights file, aligned so that they can be mapped."""


def read_tensor(path: Path, name: str) -> np.ndarray:
    """Return one tensor of a safetensors file, as float32."""
    with safe_open(path, "numpy") as file:
        tensor: np.ndarray = file.get_tensor(name).astype(np.float32, copy=False)
    if not np.isfinite(tensor).all():
        raise ValueError(f"{name} holds values that are not numbers")
    return tensor


class Graph:
    """Collects operators. Several graphs may share one open `weights` file, which lies beside them.

    Large constants are written at once, so that no more than one is in memory at a time.
    """

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(
        self, kind: str, *inputs: Operand, outputs: Sequence[str] = (), **attributes: Any
    ) -> str:
        """Add an operator, and return the name of its first output."""
        names = [name if isinstance(name, str) else self.constant(name) for name in inputs]
        outputs = outputs or [f"step{len(self._nodes)}"]
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs[0]

    def constant(self, array: np.ndarray | np.generic) -> str:
        tensor = numpy_helper.from_array(np.asarray(array), f"constant{len(self._constants)}")
        if array.nbytes >= _PAGE:
            offset = self._weights.seek(-(-self._weights.tell() // _PAGE) * _PAGE)
            place = {
                "location": Path(self._weights.name).name,
                "offset": offset,
                "length": self._weights.write(tensor.raw_data),
            }
            tensor = TensorProto(
                name=tensor.name,
                dims=tensor.dims,
                data_type=tensor.data_type,
                data_location=TensorProto.EXTERNAL,
                external_data=[
                    onnx.StringStringEntryProto(key=key, value=str(value))
                    for key, value in place.items()
                ],
            )
        self._constants.append(tensor)
        return str(tensor.name)

    def linear_by_block(self, state: str, matrix: np.ndarray, block: int = 64) -> str:
        """Return state @ matrix.T with 8-bit weights: the faster kind for a few rows of state.

        `matrix` is (outputs, inputs), and is overwritten. Each `block` of a row has its own scale:
        scale = max |weight| / 127, and stored = round(weight / scale) + 128.
        """
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, block)
        scales = np.maximum(blocks.max(axis=2), -blocks.min(axis=2)).clip(min=1e-12) / 127
        blocks /= scales[..., None]
        blocks += 128.5
        shape: dict[str, Any] = {"K": columns, "N": rows, "bits": 8, "block_size": block}
        stored = blocks.astype(np.uint8)
        return self.op(
            "MatMulNBits", state, stored, scales, domain=RUNTIME, accuracy_level=4, **shape
        )

    def linear_by_row(self, state: str, matrix: np.ndarray) -> str:
        """Return state @ matrix.T with 7-bit weights: the faster kind for many rows of state.

        `matrix` is (outputs, inputs). Each row has its own scale: scale = max |weight| / 63.
        An eighth bit would overflow the 16-bit sums of processors that have AVX2 alone.
        """
        scales = np.abs(matrix).max(axis=1).clip(min=1e-12) / 63
        stored = np.ascontiguousarray(np.rint(matrix / scales[:, None]).astype(np.int8).T)
        return self.op("DynamicQuantizeMatMul", state, stored, scales, domain=RUNTIME)

    def save(self, path: Path, inputs: Sequence[Port], outputs: Sequence[Port]) -> None:
        ports = [
            [helper.make_tensor_value_info(*port) for port in side] for side in (inputs, outputs)
        ]
        graph = helper.make_graph(self._nodes, path.stem, ports[0], ports[1], self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        path.write_bytes(model.SerializeToString())
