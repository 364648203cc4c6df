"""Help, and its articles."""
