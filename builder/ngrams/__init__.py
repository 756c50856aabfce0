"""Counts, smooths and prunes the n-gram database."""
