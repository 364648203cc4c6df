"""Fights, and whose turn it is."""
