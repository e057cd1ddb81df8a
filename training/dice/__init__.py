"""Generates pictures of dice, and trains the dice finder and reader on them."""
