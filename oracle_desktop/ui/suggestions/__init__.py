"""The suggestion bar, ghost text and the score panel."""
