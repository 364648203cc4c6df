"""NPCs and encounters."""
