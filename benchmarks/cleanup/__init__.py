"""The errors that cleanup removes, and the damage that it does."""
