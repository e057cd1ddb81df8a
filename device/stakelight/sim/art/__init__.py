"""Draws cards, and lays cut-out pictures on a frame."""
