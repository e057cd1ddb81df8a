"""Dice notation, and what follows from it. Pure: it knows no table."""
