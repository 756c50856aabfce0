"""The context model: converting and running a small language model."""
