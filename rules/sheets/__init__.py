"""What the sheets of all games share."""
