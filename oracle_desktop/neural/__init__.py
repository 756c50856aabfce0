"""Neural models: how each is described, installed and checked, and how it runs on ONNX Runtime."""

import os

# These libraries read their switches when imported, and ONNX Runtime reports home by default.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
