"""RBF's own commands."""
