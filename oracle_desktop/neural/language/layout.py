"""The files of the converted context model."""

GRAPH = "model.onnx"
WEIGHTS = "weights.bin"
EMBEDDINGS = "embeddings.bin"
TOKENIZER = "tokenizer.json"
CONFIG = "config.json"

POSITIONS = 1024
"""The most pieces that it can read at once."""
