"""The optional context model: a small language model that is blended with the n-gram."""

import os

# These libraries read their switches when imported, and ONNX Runtime reports home by default.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
