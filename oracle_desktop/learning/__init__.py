"""Teaches a profile from the user's own writing."""
