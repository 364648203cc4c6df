"""Taking an entry of the log back."""
