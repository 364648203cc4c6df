"""The log, its receipts, and undo."""
