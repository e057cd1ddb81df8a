"""The card game: the Jackrealms Game System. `game` is what the rest of the box sees of it."""
