"""Learns the error model and trains the rankers of corrections."""
