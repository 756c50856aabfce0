"""The context model's part in suggestions: its thread, its pieces, and the blend of its answers."""
