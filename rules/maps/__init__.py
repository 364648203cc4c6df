"""The battle map: its squares, the ways across it, and its background."""
