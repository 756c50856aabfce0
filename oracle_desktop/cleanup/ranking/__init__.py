"""The second stage: the chance that each candidate is what was meant."""
