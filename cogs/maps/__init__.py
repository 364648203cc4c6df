"""The battle map: its commands, its buttons and its picture."""
