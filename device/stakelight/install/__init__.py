"""Putting this release on a Pi's card. What runs on the Pi is in systemd/."""
