"""Finding what a member has named."""
