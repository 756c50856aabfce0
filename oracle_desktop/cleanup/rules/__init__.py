"""Changes that come from rules, not from the error model."""
