"""Turning a file's bytes into values and rows."""
