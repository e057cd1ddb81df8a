"""Frames to dice, and dice to throws."""
