"""Runs the converted model on ONNX Runtime."""

import json
import mmap
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from oracle_desktop.neural.language.layout import CONFIG, EMBEDDINGS, GRAPH, POSITIONS, TOKENIZER
from oracle_desktop.neural.sessions import open_session

_HIDDEN = np.float32(-1e9)


class LanguageModel:
    """The weights and tokenizer, which threads share. Each thread has a `Reader` of its own."""

    def __init__(self, folder: Path, threads: int = 2) -> None:
        self.config = json.loads((folder / CONFIG).read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        with (folder / EMBEDDINGS).open("rb") as file:
            self._embeddings = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.session = open_session(folder / GRAPH, threads)

    def pieces(self, text: str) -> list[int]:
        """Split text into the model's pieces. Nothing that a user types is a control piece."""
        encoded = self._tokenizer.encode(
            text.encode(errors="replace").decode(),
            add_special_tokens=False,
            encode_special_tokens=True,
        )
        return list(encoded.ids)

    def embed(self, pieces: list[int]) -> np.ndarray:
        table = np.frombuffer(self._embeddings, np.float16).reshape(-1, self.config["hidden_size"])
        rows = table[pieces].astype(np.float32)
        if sys.platform != "win32":  # Or the whole table would in time count as our memory.
            self._embeddings.madvise(mmap.MADV_DONTNEED)
        return rows


class Reader:
    """A key-value cache, and the pieces that it holds."""

    def __init__(self, model: LanguageModel, capacity: int = POSITIONS) -> None:
        config, self._model = model.config, model
        self.capacity = capacity
        self._binding = model.session.io_binding()
        head = config["hidden_size"] // config["num_attention_heads"]
        shape = (1, config["num_key_value_heads"], capacity, head)
        self._caches = {
            f"{part}{layer}": onnxruntime.OrtValue.ortvalue_from_numpy(np.zeros(shape, np.float32))
            for layer in range(config["num_hidden_layers"])
            for part in ("keys", "values")
        }
        self._binding.bind_output("log_chances")
        for name, cache in self._caches.items():  # One buffer for both, so nothing is copied.
            self._binding.bind_ortvalue_input(name, cache)
            self._binding.bind_ortvalue_output(f"new_{name}", cache)
        self._pieces = [config["bos_token_id"]]
        self._run(self._pieces, 0, [0], np.zeros((1, 1), np.float32), [0])

    def next_after(self, pieces: list[int]) -> np.ndarray:
        """Return the log-probability of each piece after `pieces`, reading only what is new."""
        pieces = self._pieces[:1] + pieces[1 - self.capacity :]
        pairs = enumerate(zip(self._pieces, pieces[:-1], strict=False))
        start = next((i for i, (old, new) in pairs if old != new), None)
        if start is None:
            start = min(len(self._pieces), len(pieces) - 1)
        new, self._pieces = pieces[start:], pieces
        mask = np.zeros((len(new), len(pieces)), np.float32)
        return self._run(new, start, range(start, len(pieces)), mask, [len(new) - 1])[0]

    def read_tree(self, pieces: list[int], parents: list[int], wanted: Sequence[int]) -> np.ndarray:
        """Read many texts that share their beginnings in one pass.

        Each piece follows the earlier one named in `parents`, or -1 for the start of a text.
        Return the log-probabilities of what follows each of the `wanted` pieces.
        """
        mask = np.full((len(pieces) + 1, len(pieces) + 1), _HIDDEN)
        mask[0, 0], positions = 0, [0]
        for place, parent in enumerate(parents, 1):
            mask[place] = mask[parent + 1]
            mask[place, place] = 0
            positions.append(positions[parent + 1] + 1)
        del self._pieces[1:]
        return self._run(pieces, 1, positions[1:], mask[1:], wanted)

    def _run(
        self,
        pieces: list[int],
        start: int,
        positions: Sequence[int],
        mask: np.ndarray,
        wanted: Sequence[int],
    ) -> np.ndarray:
        total = start + len(pieces)
        inputs = {
            "embeddings": self._model.embed(pieces)[None],
            "positions": np.array([positions], np.int64),
            "mask": mask[None, None],
            "wanted": np.array(wanted, np.int64),
            "last": np.array([total - 1], np.int32),
            "total": np.array(total, np.int32),
        }
        for name, value in inputs.items():
            self._binding.bind_cpu_input(name, value)
        self._binding.bind_output("log_chances")
        self._model.session.run_with_iobinding(self._binding)
        return self._binding.get_outputs()[0].numpy()[0]
