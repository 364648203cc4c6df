"""Sessions, scenes and awards."""
