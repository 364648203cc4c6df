"""What FAITH's own replies say."""
