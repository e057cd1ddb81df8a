"""The open game on the OLED and the keys."""
