"""How large things on a table may grow."""

MAX_SEATS = 8
MAX_COUNT = 999
"""The most that chips, a limb's injury levels or held boons can come to."""
MAX_NAME = 40
MAX_NOTE = 200
