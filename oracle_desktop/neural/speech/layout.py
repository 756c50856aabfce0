"""The files and sizes of the converted speech model."""

ENCODER = "encoder.onnx"
PREDICTOR = "predictor.onnx"
JOINT = "joint.onnx"
WEIGHTS = "weights.bin"
PIECES = "pieces.json"
"""The text of each word piece, in the order of their ids. A space begins a word."""

MEL_BANDS = 128
SUBSAMPLING = 8
"""Frames of features to one frame of the encoder."""
ENCODER_SIZE, HEADS, ENCODER_LAYERS = 1024, 8, 24
PREDICTOR_SIZE, PREDICTOR_LAYERS = 640, 2
STATE_SIZE = 2 * PREDICTOR_LAYERS * PREDICTOR_SIZE
"""The predictor's state: the output and the cell of each layer, side by side."""
DURATIONS = 5
"""A piece lasts from 0 to 4 frames."""
