"""What is known of the messages that were posted, or that are due."""
