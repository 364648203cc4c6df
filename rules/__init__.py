"""The games, as pure functions over frozen values."""
