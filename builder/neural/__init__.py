"""Trains the sentence tagger, and exports it for ONNX Runtime. Only training needs PyTorch."""
