"""The n-gram database: its vocabulary, packing and look-ups."""
