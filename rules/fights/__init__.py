"""Lines of enemies, and the order of turns."""
