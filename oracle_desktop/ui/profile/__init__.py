"""The user's profile in the window: learning, My Words and switching profiles."""
