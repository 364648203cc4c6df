"""What anyone can do, as data: a roll or none, a cost, targets and results."""
