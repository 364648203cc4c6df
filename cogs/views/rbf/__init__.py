"""What RBF's own replies say."""
