"""The keys and clicks that suggestions save."""
