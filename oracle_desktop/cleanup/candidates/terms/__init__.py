"""Matches what was heard, by sound, against the user's terms and the names of drugs."""
