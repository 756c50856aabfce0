"""What every part of the window uses: theme, settings and small widgets."""
