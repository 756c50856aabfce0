"""Reviewing corrections, and underlining garbled words."""
