"""Making, showing and advancing player characters."""
