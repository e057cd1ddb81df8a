"""The dice game: boons and complications from a pool. `game` is what the rest of the box sees of it."""
