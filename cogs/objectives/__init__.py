"""Mission objectives, and plain counters."""
