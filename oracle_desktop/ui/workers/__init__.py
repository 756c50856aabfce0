"""Background work, and how its progress and failures reach the user."""
