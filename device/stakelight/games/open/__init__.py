"""The open game: real dice and plain cards for any rules."""
