"""FAITH's own commands."""
