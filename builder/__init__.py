"""Builds the databases in resources/ from text. Not installed with the app."""
