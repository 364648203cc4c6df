"""Looking after campaigns and members' data."""
