"""The battle map: making it, and moving on it."""
