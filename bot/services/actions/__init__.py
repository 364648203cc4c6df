"""Saved actions, and plain dice."""
