"""Word files, edited as plain text while all that is not changed keeps its formatting."""
