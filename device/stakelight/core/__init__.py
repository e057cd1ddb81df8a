"""One table's state, the commands that change it, and undo."""
