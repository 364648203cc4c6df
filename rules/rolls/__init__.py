"""Plain dice, and exact odds."""
