"""One table's state, the commands that change it, undo, and the journal that keeps it."""
