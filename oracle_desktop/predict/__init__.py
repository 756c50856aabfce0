"""Word prediction: the n-gram store, the models blended with it, and ranking."""
