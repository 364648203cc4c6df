"""What members do only in RBF."""
