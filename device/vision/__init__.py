"""Frames to cards, and frames to draws. Knows no game."""
