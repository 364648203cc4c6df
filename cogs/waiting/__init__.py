"""What waits for an answer."""
