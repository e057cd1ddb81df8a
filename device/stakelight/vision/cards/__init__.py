"""Reads playing cards, and follows them from frame to frame."""
