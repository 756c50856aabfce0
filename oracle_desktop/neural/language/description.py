"""The context model: SmolLM2-135M."""

from pathlib import Path

from oracle_desktop.errors import Progress
from oracle_desktop.neural.language.layout import CONFIG, EMBEDDINGS, GRAPH, TOKENIZER, WEIGHTS
from oracle_desktop.neural.models import Model, Published, Source


def _convert(source: Path, target: Path, progress: Progress) -> None:
    from oracle_desktop.neural.language.convert import convert  # ONNX is slow to import.

    convert(source, target, progress)


CONTEXT_MODEL = Model(
    "context-model",
    "context model",
    (GRAPH, WEIGHTS, EMBEDDINGS, TOKENIZER, CONFIG),
    Source(
        "HuggingFaceTB/SmolLM2-135M",
        "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        (
            Published(
                CONFIG, 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"
            ),
            Published(
                TOKENIZER,
                2_104_556,
                "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
            ),
            Published(
                "model.safetensors",
                269_060_552,
                "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
            ),
        ),
        _convert,
    ),
)
