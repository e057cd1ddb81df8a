"""Drivers for the buttons, the OLED, the strip and the camera. They know no game."""
