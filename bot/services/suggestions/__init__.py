"""What autocomplete offers."""
