"""The kinds of field that a game describes its typed sheet with."""
