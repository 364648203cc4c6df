"""Small parts that many messages are drawn from."""
