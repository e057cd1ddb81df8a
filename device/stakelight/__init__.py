"""Stakelight: the package that runs on the Pi."""
