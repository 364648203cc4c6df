"""What every action needs: its transaction, the log, undo, and finding characters."""
