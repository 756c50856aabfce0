"""Tokens, sentence starts, case and spacing."""
