"""The dice game on the OLED. `play.screen` lies beneath all the others."""
