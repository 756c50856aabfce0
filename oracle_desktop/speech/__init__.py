"""Speech recognition: samples in, timed words out. It knows nothing of devices or files."""
