"""What members do only in FAITH."""
