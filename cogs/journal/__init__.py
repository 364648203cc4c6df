"""Notes and recaps."""
