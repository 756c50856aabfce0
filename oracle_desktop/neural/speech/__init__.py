"""The speech model and the voice detector: describing, converting and running them."""
