"""Dictation cleanup: finding garbled words and ranking what was meant."""
