"""Follows cards that are dealt onto two piles, one in each half of the tray."""
