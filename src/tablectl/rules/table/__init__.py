"""One table: its seats, its chips, its hand and its undo."""
