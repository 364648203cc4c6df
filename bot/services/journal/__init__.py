"""What a campaign remembers of its story: notes, and the recap of each session."""
