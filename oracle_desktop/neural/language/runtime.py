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

    def piece_texts(self) -> list[str]:
        """Return each piece as the tokenizer writes it, with "Ġ" for a space."""
        count = len(self._table())
        return [self._tokenizer.id_to_token(piece) or "" for piece in range(count)]

    def _table(self) -> np.ndarray:
        return np.frombuffer(self._embeddings, np.float16).reshape(-1, self.config["hidden_size"])

    def embed(self, pieces: list[int]) -> np.ndarray:
        rows = self._table()[pieces].astype(np.float32)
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

    def next_after_each(self, texts: Sequence[Sequence[int]]) -> np.ndarray:
        """Return the log-probability of each piece after each text: (text, piece).

        The texts may differ only near their ends. They take one pass, which reads only what is new.
        """
        shared = min(_shared_length(texts[0], text) for text in texts)
        nodes: dict[tuple[int, int], int] = {}
        ends = []
        for text in texts:
            node = -1
            for piece in text[shared:]:
                node = nodes.setdefault((node, piece), len(nodes))
            ends.append(node)
        trunk = texts[0][max(0, shared + len(nodes) + 1 - self.capacity) : shared]
        parents, pieces = [parent for parent, _ in nodes], [piece for _, piece in nodes]
        return self.read_tree(pieces, parents, ends, trunk)

    def read_tree(
        self,
        pieces: list[int],
        parents: list[int],
        wanted: Sequence[int],
        trunk: Sequence[int] = (),
    ) -> np.ndarray:
        """Read many texts that share their beginnings in one pass.

        Each piece follows the earlier one named in `parents`, or -1 for the end of `trunk`. Return
        the log-probabilities of what follows each of the `wanted` pieces, again with -1 for that.
        The trunk stays in the cache, so that a later one is read only from where it differs.
        """
        trunk = [self._pieces[0], *trunk]
        start = min(_shared_length(self._pieces, trunk), len(trunk) - (-1 in wanted))
        unread, self._pieces = trunk[start:], trunk
        # (new piece, any piece): 0 where the one may attend to the other. The runtime itself hides
        # all later pieces, so only those on other branches need hiding here.
        mask = np.zeros((len(unread) + len(pieces), len(trunk) + len(pieces)), np.float32)
        branches = mask[len(unread) :, len(trunk) :]
        depths: list[int] = []
        for place, parent in enumerate(parents):
            branches[place] = branches[parent] if parent >= 0 else _HIDDEN
            branches[place, place] = 0
            depths.append(depths[parent] + 1 if parent >= 0 else 0)
        positions = [*range(start, len(trunk)), *(len(trunk) + depth for depth in depths)]
        rows = [len(unread) + place for place in wanted]
        return self._run(unread + pieces, start, positions, mask, rows)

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


def _shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    different = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(different, min(len(one), len(other)))
