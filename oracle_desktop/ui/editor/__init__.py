"""The text widget, and finding in it."""
