"""How large things on a table may grow."""

MAX_SEATS = 8
MAX_COUNT = 999
"""The most that any count of chips or the like can come to."""
MAX_NAME = 40
MAX_NOTE = 200
SMALLEST_TRAY = 0.05
"""As a fraction of the picture's width, and of its height."""
