"""What members do in any game."""
