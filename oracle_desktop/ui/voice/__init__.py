"""Sound in and out of the window: dictation, recordings and reading aloud."""
